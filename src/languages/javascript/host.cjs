// The warm host for Node; `program/host.rs` gives the protocol. Each case runs in a context that no
// other has changed, and is over when the event loop has nothing left to do, as a real process would be.
"use strict";
const { Console } = require("console");
const { EventEmitter } = require("events");
const fs = require("fs");
const { createRequire } = require("module");
const path = require("path");
const { Readable, Writable } = require("stream");
const vm = require("vm");

const filename = path.resolve(process.argv[2]);
const source = fs.readFileSync(filename, "utf8").replace(/^#!/, "//");
const wrapped = `(function (exports, require, module, __filename, __dirname) {${source}\n})`;
const script = new vm.Script(wrapped, { filename });
const realRequire = createRequire(filename);
const requests = fs.openSync(process.env.BOARDFUZZ_REQUESTS, "r");
const replies = fs.openSync(process.env.BOARDFUZZ_REPLIES, "w");
const SHARED = { Buffer, TextDecoder, TextEncoder, URL, performance, queueMicrotask, structuredClone };
const EXIT = Symbol("process.exit");

/** What one case sees as `process`. */
class CaseProcess extends EventEmitter {
  #stdin;
  ended = false;
  exitCode = 0;
  writtenAtEnd = 0;
  cleanUps = [];
  stdout = this.#writer(1);
  stderr = this.#writer(2);
  exit = (code) => {
    this.end(code ?? this.exitCode);
    throw EXIT;
  };

  get stdin() {
    this.#stdin ??= new Readable({
      read() {
        const chunk = Buffer.allocUnsafe(Math.min(65536, fs.fstatSync(0).size + 1));
        const length = fs.readSync(0, chunk);
        setImmediate(() => this.push(length > 0 ? chunk.subarray(0, length) : null));
      },
    });
    return Object.assign(this.#stdin, { fd: 0 });
  }

  #writer(fd) {
    const write = (chunk, _encoding, done) => {
      if (!this.ended) fs.writeSync(fd, chunk);
      done();
    };
    return Object.assign(new Writable({ write }), { fd });
  }

  end(code) {
    if (this.ended) return;
    this.exitCode = code;
    for (const listener of this.listeners("exit")) {
      this.off("exit", listener);
      listener(code);
    }
    this.ended = true;
    this.writtenAtEnd = fs.fstatSync(1).size;
    this.#stdin?.destroy();
    for (const cleanUp of this.cleanUps) cleanUp();
  }
}
for (const name of ["arch", "cwd", "env", "hrtime", "memoryUsage", "nextTick", "platform", "version", "versions"]) {
  CaseProcess.prototype[name] = process[name];
}

/** Timers that die with their case. */
function timersOf(owner) {
  const timers = {};
  for (const kind of ["Timeout", "Interval", "Immediate"]) {
    const clear = (timers[`clear${kind}`] = globalThis[`clear${kind}`]);
    timers[`set${kind}`] = (...args) => {
      if (owner.ended) throw EXIT;
      const timer = globalThis[`set${kind}`](...args);
      owner.cleanUps.push(() => clear(timer));
      return timer;
    };
  }
  return timers;
}

/** Notes the state of every built-in object, and gives a function that tells whether it still holds. */
function watchBuiltIns(context) {
  const iterators = vm.runInContext("[[].keys(), ''[Symbol.iterator](), new Map().keys(), new Set().keys()]", context);
  const objects = new Set([vm.runInContext("globalThis", context), ...iterators]);
  const states = [];
  for (const object of objects) {
    const keys = Reflect.ownKeys(object);
    const data = keys.filter((key) => "value" in Object.getOwnPropertyDescriptor(object, key));
    const values = data.map((key) => object[key]);
    const parent = Object.getPrototypeOf(object);
    states.push({ object, count: keys.length, data, values, parent });
    // A method has no state that a program would change, and there are a thousand of them.
    const isMethod = (value) => typeof value === "function" && !value.prototype;
    for (const value of [parent, ...values]) if (Object(value) === value && !isMethod(value)) objects.add(value);
  }
  return (replaced) =>
    states.every(({ object, count, data, values, parent }, index) => {
      const isSame = (key, at) => Object.is(object[key], values[at]) || (index === 0 && key in replaced);
      return (
        Reflect.ownKeys(object).length === count &&
        Object.isExtensible(object) &&
        Object.getPrototypeOf(object) === parent &&
        data.every(isSame)
      );
    });
}

let realm;

/** The program as a function. A context is kept while it is untouched, and with it the compiled code. */
function programWith(globals) {
  if (!realm?.isUntouched(globals)) {
    const context = vm.createContext(vm.constants?.DONT_CONTEXTIFY ?? {});
    for (const name of Object.keys(globals)) context[name] = undefined;
    context.global = context;
    // Watching costs as much as a new context, so it ends once a program has been seen to need those.
    realm = { context, isUntouched: realm ? () => false : watchBuiltIns(context), main: script.runInContext(context) };
  }
  Object.assign(realm.context, globals);
  return realm.main;
}

let current;

function startCase() {
  const request = Buffer.allocUnsafe(4096);
  const words = request.toString("utf8", 0, fs.readSync(requests, request)).match(/[^\t\n]+/g) ?? [];
  // Node cannot seek, but the lowest free descriptor is always the one that is handed out.
  // On Windows, boardfuzz winds the file back.
  if (process.platform !== "win32") {
    fs.closeSync(0);
    if (fs.openSync(process.env.BOARDFUZZ_INPUT, "r") !== 0) process.exit(1);
  }

  const own = (current = new CaseProcess());
  own.argv = [process.argv[0], filename, ...words];
  const console = new Console(own.stdout, own.stderr, false);
  const main = programWith({ ...SHARED, ...timersOf(own), process: own, console });
  const module = { exports: {} };
  const require = (name) => (/^(node:)?process$/.test(name) ? own : realRequire(name));
  require.main = module;
  main.call(module.exports, module.exports, require, module, filename, path.dirname(filename));
}

process.on("uncaughtException", (error) => {
  if (error === EXIT || current.ended) return;
  current.removeAllListeners();
  current.end(1);
});
process.on("unhandledRejection", (error) => process.emit("uncaughtException", error));
process.on("beforeExit", () => {
  try {
    current?.end(current.exitCode);
  } catch (error) {
    process.emit("uncaughtException", error);
  }
  // A case that catches `EXIT` can go on writing, as no real process could.
  const hasFailed = current?.exitCode || current?.writtenAtEnd !== fs.fstatSync(1).size;
  fs.writeSync(replies, current ? `${hasFailed ? 1 : 0} ${process.memoryUsage.rss() >>> 10}\n` : "ready\n");
  setImmediate(startCase);
});
