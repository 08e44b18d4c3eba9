// Reads a case, calls the program's function with it, and prints the result.
// eslint-disable-next-line no-unused-vars
function boardfuzzCall(call, worksInPlace) {
  const lines = require("fs").readFileSync(0, "utf8").trim().split("\n");
  const values = lines.map((line) => JSON.parse(line));
  const result = call(...values);
  const asJson = (value) => {
    if (Array.isArray(value) || ArrayBuffer.isView(value)) return `[${Array.from(value, asJson)}]`;
    return typeof value === "string" ? JSON.stringify(value) : String(value);
  };
  console.log("\nboardfuzz_returns %s", asJson(worksInPlace ? values[0] : result));
}
