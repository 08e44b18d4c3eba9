const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  // These are faulty on purpose.
  { ignores: ["tests/fixtures/faults/**"] },
  js.configs.recommended,
  { files: ["**/*.cjs", "examples/**/*.js"], languageOptions: { sourceType: "commonjs", globals: globals.node } },
  { files: ["src/cli/**/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
];
