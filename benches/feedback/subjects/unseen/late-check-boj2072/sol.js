const data = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
const board = Array.from({ length: 21 }, () => Array(21).fill(0));

function run(r, c, dr, dc) {
  let length = 0;
  while (board[r + dr * (length + 1)][c + dc * (length + 1)] === board[r][c]) length++;
  return length;
}

let answer = -1;
for (let move = 1; move <= data[0] && answer < 0; move++) {
  const r = data[2 * move - 1];
  const c = data[2 * move];
  board[r][c] = 1 + (move % 2);
  // Five stones each come first.
  if (move < 10) continue;
  for (const [dr, dc] of [[0, 1], [1, 0], [1, 1], [1, -1]]) {
    if (1 + run(r, c, dr, dc) + run(r, c, -dr, -dc) === 5) answer = move;
  }
}
console.log(answer);
