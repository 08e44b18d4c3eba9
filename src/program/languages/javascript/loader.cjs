// Runs the source in the file that its argument names, as the main module.
"use strict";
const fs = require("fs");

const marked = new Set();

function mark(statement) {
  if (!marked.has(statement)) fs.writeSync(2, `\nboardfuzz_mark ${statement}\n`);
  marked.add(statement);
}

const source = fs.readFileSync(process.argv.pop(), "utf8").replace(/^#!/, "//");
const body = `${source}\n;return (code) => eval(code);`;
const main = new Function("exports", "require", "module", "__filename", "__dirname", "boardfuzz_mark", body);
// A program that is only a function is called through this.
// eslint-disable-next-line no-unused-vars
const boardfuzzScope = main.call(exports, exports, require, module, __filename, __dirname, mark);
