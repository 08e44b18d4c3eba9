// Lets the program's copy import what lies beside the user's own file, in `BOARDFUZZ_NEIGHBOURS`.
"use strict";
const Module = require("module");
const path = require("path");

const folder = process.env.BOARDFUZZ_NEIGHBOURS;
const original = path.join(folder, "boardfuzz_program");
const isCopy = (file) => /boardfuzz_program\.[cm]js$/.test(file);

const resolveFilename = Module._resolveFilename;
Module._resolveFilename = function (request, parent, ...rest) {
  if (!isCopy(parent?.filename) || isCopy(request)) return resolveFilename.call(this, request, parent, ...rest);
  // As in `require(__dirname + "/library")`.
  const moved = request.startsWith(__dirname) ? folder + request.slice(__dirname.length) : request;
  return Module.createRequire(original).resolve(moved);
};

if (process.env.BOARDFUZZ_IMPORTS) {
  const url = require("url").pathToFileURL(original).href;
  // The hook uses nothing from this file, since an older Node runs its text in another thread.
  const hookFor = (isCopy, parentURL) => (specifier, context, next) =>
    next(specifier, isCopy(context.parentURL) && !isCopy(specifier) ? { ...context, parentURL } : context);
  if (Module.registerHooks) {
    Module.registerHooks({ resolve: hookFor(isCopy, url) });
  } else if (require("worker_threads").isMainThread) {
    const text = `export const resolve = (${hookFor})(${isCopy}, ${JSON.stringify(url)});`;
    Module.register?.(`data:text/javascript,${encodeURIComponent(text)}`);
  }
}
