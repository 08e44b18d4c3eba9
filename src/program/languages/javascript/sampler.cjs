// Probes that keep the number of the running statement where a second thread notes it many times a second.
// V8's own profiler does not say which line has called a built-in function.
"use strict";
const { Worker } = require("worker_threads");

function sampleForEver() {
  const MILLISECONDS = 2;
  const fs = require("fs");
  const running = require("worker_threads").workerData;
  const samples = fs.openSync(process.env.BOARDFUZZ_SAMPLES, "a");
  setInterval(() => fs.writeSync(samples, `${running[0]}\n`), MILLISECONDS);
}

const running = new Int32Array(new SharedArrayBuffer(4)).fill(-1);
const callers = [];
new Worker(`(${sampleForEver})()`, { eval: true, execArgv: [], workerData: running }).unref();

const probes = {
  reach(site) {
    running[0] = site;
  },
  enter() {
    callers.push(running[0]);
  },
  leave() {
    running[0] = callers.pop();
  },
  left: (_site, value) => value,
  right: (_site, value) => value,
};
Object.defineProperty(globalThis, "boardfuzzProbes", { value: probes });
