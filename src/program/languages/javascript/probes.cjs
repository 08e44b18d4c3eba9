// Counts what a program does, from within its own text; `program/feedback/report.rs` gives the report.
// The program may declare any name anew, so Node's own are taken from `globalThis`.
globalThis.boardfuzzProbes = (({ BigInt, Map, Math, Number, console: { log }, process }) => {
  const MOST_STEPS = 1_000_000;
  const LARGEST = 9e18;
  const [blocks, lefts] = [[], []];
  /** For each site and order: the count, and the two sides where they came nearest. */
  const comparisons = new Map();
  let [steps, frames, depth, seed] = [0, 0, 0, 1];

  const asNumber = (value) => {
    if (typeof value === "string") return value.length === 1 ? value.charCodeAt(0) : NaN;
    return typeof value === "number" || typeof value === "bigint" ? Number(value) : NaN;
  };

  Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  process.on("exit", () => {
    const lines = [`\nboardfuzz_feedback ${steps} ${MOST_STEPS} ${depth}`];
    blocks.forEach((count, site) => lines.push(`${site} ${count}`));
    comparisons.forEach((entry, key) => lines.push(`${key >> 2} ${entry.map(BigInt).join(" ")}`));
    log([...lines, "end"].join("\n"));
  });

  return {
    reach(site) {
      blocks[site] = (blocks[site] ?? 0) + 1;
      if (++steps >= MOST_STEPS) process.exit(0);
    },
    enter() {
      depth = Math.max(depth, ++frames);
    },
    leave() {
      frames--;
    },
    left(site, value) {
      return (lefts[site] = value);
    },
    right(site, value) {
      let [left, right] = [asNumber(lefts[site]), asNumber(value)];
      if (left % 1 || right % 1) [left, right] = [Math.trunc(left * 1000), Math.trunc(right * 1000)];
      if (!(Math.abs(left) < LARGEST && Math.abs(right) < LARGEST)) return value;
      const key = 4 * site + 1 + Math.sign(left - right);
      const entry = comparisons.get(key) ?? [0, left, right];
      if (Math.abs(left - right) < Math.abs(entry[1] - entry[2])) entry.splice(1, 2, left, right);
      if (entry[0]++ === 0) comparisons.set(key, entry);
      return value;
    },
  };
})(globalThis);
