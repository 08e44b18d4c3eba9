// A correct program for the maze.
const board = require("fs").readFileSync("/dev/stdin", "utf8").split("\n");
const wall = (second, row, column) => row >= second && board[row - second][column] === "#";

let alive = new Set([56]);
for (let second = 0; second < 7; second++) {
  const next = new Set();
  for (const cell of alive) {
    for (let r = (cell >> 3) - 1; r <= (cell >> 3) + 1; r++) {
      for (let c = (cell & 7) - 1; c <= (cell & 7) + 1; c++) {
        if (r < 0 || r > 7 || c < 0 || c > 7) continue;
        if (!wall(second, r, c) && !wall(second + 1, r, c)) next.add(8 * r + c);
      }
    }
  }
  alive = next;
}
console.log(alive.size > 0 ? 1 : 0);
