// The warm host for Node; `program/host.rs` gives the protocol. Each case runs in a new context, and is
// over when the event loop has nothing left to do, as a real process would be. Node's own modules
// cannot be made anew, so a case that changes one is this host's last.
"use strict";
const { Console } = require("console");
const { EventEmitter } = require("events");
const fs = require("fs");
const { builtinModules, createRequire } = require("module");
const path = require("path");
const { Readable, Writable } = require("stream");
const vm = require("vm");

const program = path.resolve(process.argv[2]);
const requests = fs.openSync(process.env.BOARDFUZZ_REQUESTS, "r");
const replies = fs.openSync(process.env.BOARDFUZZ_REPLIES, "w");
const ENVIRONMENT = { ...process.env };
const SHARED = { Buffer, TextDecoder, TextEncoder, URL, queueMicrotask, structuredClone };
const EXIT = Symbol("process.exit");

/** The modules whose whole state a `Snapshot` can see. */
const SNAPSHOT_MODULES = /^(assert|buffer|events|fs|os|path|readline|stream|string_decoder|util)(\/|$)/;

/** Cases may leave this many files open between them. */
const MOST_OPEN_FILES = 64;

// A case may replace these functions in `fs`, and the host still needs them to reply.
const { closeSync, fstatSync, openSync, readFileSync, readSync, writeSync } = fs;

/** Records the state of every object that can be reached from those that cases share. */
class Snapshot {
  #seen = new Set();
  #states = [];
  /** Functions with only a name and a length are the dearest to list, so only assignments to them are seen. */
  #bareFunctions = [];

  add(root) {
    const pending = [root];
    for (const object of pending) {
      if (Object(object) !== object || this.#seen.has(object)) continue;
      this.#seen.add(object);
      const state = Snapshot.#stateOf(object);
      const isBare = typeof object === "function" && state.count === 2 && state.keys.map(String).join() === "length,name";
      if (isBare) this.#bareFunctions.push(object);
      else this.#states.push(state);
      pending.push(state.prototype, ...state.values, ...state.accessors.flatMap(({ get, set }) => [get, set]));
    }
    return root;
  }

  /** This runs after every case, so it reads values directly: descriptors cost several times as much. */
  isUnchanged() {
    for (const { object, prototype, isExtensible, count, keys, values, accessors } of this.#states) {
      if (Object.getPrototypeOf(object) !== prototype || Object.isExtensible(object) !== isExtensible) return false;
      if (Reflect.ownKeys(object).length !== count) return false;
      for (let at = 0; at < keys.length; at++) if (!Object.is(object[keys[at]], values[at])) return false;
      for (const { key, get, set } of accessors) {
        const now = Object.getOwnPropertyDescriptor(object, key);
        if (now?.get !== get || now?.set !== set) return false;
      }
    }
    return this.#bareFunctions.every((bare) => Object.keys(bare).length === 0);
  }

  static #stateOf(object) {
    // This comes first, since a getter may replace itself.
    const keys = Snapshot.#steadyGetters(object);
    const [own, accessors] = [Reflect.ownKeys(object), []];
    for (const key of own) {
      const { get, set } = Object.getOwnPropertyDescriptor(object, key);
      if (get || set) accessors.push({ key, get, set });
      else keys.push(key);
    }
    const [prototype, isExtensible] = [Object.getPrototypeOf(object), Object.isExtensible(object)];
    return { object, prototype, isExtensible, count: own.length, keys, values: keys.map((key) => object[key]), accessors };
  }

  /** Getters that give the same value each time, such as `fs.promises`. A prototype's only suit its instances. */
  static #steadyGetters(object) {
    if (Object.prototype.hasOwnProperty.call(object, "constructor")) return [];
    return Reflect.ownKeys(object).filter((key) => {
      try {
        return Object.getOwnPropertyDescriptor(object, key).get && object[key] === object[key];
      } catch {
        return false;
      }
    });
  }
}

/** What one case sees as `process`. */
class CaseProcess extends EventEmitter {
  #stdin;
  ended = false;
  exitCode = 0;
  writtenAtEnd = 0;
  cleanUps = [];
  env = { ...ENVIRONMENT };
  stdout = this.#writer(1);
  stderr = this.#writer(2);
  exit = (code) => {
    this.end(code ?? this.exitCode);
    throw EXIT;
  };

  get stdin() {
    this.#stdin ??= new Readable({
      read() {
        const chunk = Buffer.allocUnsafe(Math.min(65536, fstatSync(0).size + 1));
        const length = readSync(0, chunk);
        setImmediate(() => this.push(length > 0 ? chunk.subarray(0, length) : null));
      },
    });
    return Object.assign(this.#stdin, { fd: 0 });
  }

  #writer(fd) {
    const write = (chunk, _encoding, done) => {
      if (!this.ended) writeSync(fd, chunk);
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
    this.writtenAtEnd = outputSize();
    this.#stdin?.destroy();
    for (const cleanUp of this.cleanUps) cleanUp();
  }
}
for (const name of ["arch", "cwd", "hrtime", "memoryUsage", "nextTick", "platform", "version", "versions"]) {
  CaseProcess.prototype[name] = process[name];
}

function outputSize() {
  try {
    return fstatSync(1).size;
  } catch {
    return -1;
  }
}

/** Timers that die with their case. */
function timersOf(owner) {
  const timers = {};
  for (const kind of ["Timeout", "Interval", "Immediate"]) {
    const clear = globalThis[`clear${kind}`];
    timers[`clear${kind}`] = (timer) => clear(timer);
    timers[`set${kind}`] = (...args) => {
      if (owner.ended) throw EXIT;
      const timer = globalThis[`set${kind}`](...args);
      owner.cleanUps.push(() => clear(timer));
      return timer;
    };
  }
  return timers;
}

const snapshot = new Snapshot();
const scripts = new Map();
let current;
let isDirty = false;

function textOf(filename) {
  return readFileSync(filename, "utf8").replace(/^\uFEFF/, "");
}

function scriptOf(filename) {
  if (!scripts.has(filename)) {
    const source = textOf(filename).replace(/^#!/, "//");
    const wrapped = `(function (exports, require, module, __filename, __dirname) {${source}\n})`;
    scripts.set(filename, new vm.Script(wrapped, { filename }));
  }
  return scripts.get(filename);
}

/** Runs the program in `context`, with the files that it requires. `own` replaces some of Node's modules. */
function runProgram(context, own) {
  const modules = new Map();
  const builtIn = (name) => {
    if (name in own) return own[name];
    isDirty ||= !SNAPSHOT_MODULES.test(name);
    return isDirty ? require(`node:${name}`) : snapshot.add(require(`node:${name}`));
  };
  const load = (filename) => {
    if (modules.has(filename)) return modules.get(filename).exports;
    const module = { exports: vm.runInContext("({})", context), filename };
    modules.set(filename, module);
    if (filename.endsWith(".json")) return (module.exports = context.global.JSON.parse(textOf(filename)));
    const resolve = (name) => createRequire(filename).resolve(name);
    const require = (name) =>
      name.startsWith("node:") || builtinModules.includes(name) ? builtIn(name.replace("node:", "")) : load(resolve(name));
    Object.assign(require, { main: modules.get(program), resolve });
    const body = scriptOf(filename).runInContext(context);
    body.call(module.exports, module.exports, require, module, filename, path.dirname(filename));
    return module.exports;
  };
  load(program);
}

function startCase() {
  const request = Buffer.allocUnsafe(4096);
  const words = request.toString("utf8", 0, readSync(requests, request)).match(/[^\t\n]+/g) ?? [];
  const process = (current = new CaseProcess());
  process.argv = [globalThis.process.argv[0], program, ...words];
  const console = new Console(process.stdout, process.stderr, false);
  const started = globalThis.performance.now();
  const performance = { now: () => globalThis.performance.now() - started, timeOrigin: Date.now() };
  const context = vm.createContext(vm.constants?.DONT_CONTEXTIFY ?? {});
  const global = vm.runInContext("globalThis", context);
  Object.assign(context, SHARED, timersOf(process), { console, global, performance, process });
  runProgram(context, { __proto__: null, console, perf_hooks: { performance }, process });
}

/** Rewinds the input. Returns whether the next case will find its three streams and free descriptors. */
function reopenInput() {
  try {
    fstatSync(1);
    fstatSync(2);
    // On Windows, boardfuzz winds the file back.
    if (process.platform === "win32") return Boolean(fstatSync(0));
    // Node cannot seek, but the lowest free descriptor is always the one that is handed out.
    const free = openSync(ENVIRONMENT.BOARDFUZZ_INPUT, "r");
    if (free === 0) return true;
    closeSync(free);
    closeSync(0);
    return openSync(ENVIRONMENT.BOARDFUZZ_INPUT, "r") === 0 && free < replies + MOST_OPEN_FILES;
  } catch {
    return false;
  }
}

// Reading a getter may warn that it is deprecated.
process.noDeprecation = true;
const timers = [setTimeout(() => {}), setImmediate(() => {})].map(Object.getPrototypeOf);
snapshot.add([SHARED, CaseProcess, Console, Readable, Writable, timers]);
// What Node's modules return or throw has the host's prototypes.
snapshot.add([Array, Error, Promise, RangeError, TypeError]);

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
  if (current) {
    // A case that catches `EXIT` can go on writing, as no real process could.
    const hasFailed = current.exitCode || current.writtenAtEnd !== outputSize();
    isDirty ||= !snapshot.isUnchanged() || !reopenInput();
    writeSync(replies, `${hasFailed ? 1 : 0} ${process.memoryUsage.rss() >>> 10}${isDirty ? " dirty" : ""}\n`);
  } else {
    writeSync(replies, "ready\n");
  }
  setImmediate(startCase);
});
