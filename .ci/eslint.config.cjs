const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  js.configs.recommended,
  { files: ["**/*.cjs", "examples/**/*.js"], languageOptions: { sourceType: "commonjs", globals: globals.node } },
  { files: ["src/cli/**/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
];
