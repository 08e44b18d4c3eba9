// Gives a program on Windows the judge's `/dev/stdin`.
"use strict";
const fs = require("fs");

const { createReadStream, openSync, readFile, readFileSync } = fs;
const isStdin = (file) => file === "/dev/stdin";
fs.readFileSync = (file, ...rest) => readFileSync(isStdin(file) ? 0 : file, ...rest);
fs.readFile = (file, ...rest) => readFile(isStdin(file) ? 0 : file, ...rest);
fs.openSync = (file, ...rest) => (isStdin(file) ? 0 : openSync(file, ...rest));
fs.createReadStream = (file, options) =>
  isStdin(file) ? createReadStream(null, { ...options, fd: 0 }) : createReadStream(file, options);
require("module").syncBuiltinESMExports();
