const lines = require("fs").readFileSync(0, "utf8").trim().split("\n").map((line) => line.split(" ").map(Number));
const [n, k] = lines[0];
const colour = lines.slice(1, n + 1);
const pieces = lines.slice(n + 1).map(([y, x, d]) => ({ y: y - 1, x: x - 1, d: d - 1 }));
const piles = colour.map((row) => row.map(() => []));
const dy = [0, 0, -1, 1], dx = [1, -1, 0, 0];
pieces.forEach(({ y, x }, i) => piles[y][x].push(i));
const isBlue = (y, x) => y < 0 || x < 0 || y >= n || x >= n || colour[y][x] === 2;

function play() {
  for (let turn = 1; turn <= 1000; turn++) {
    for (let i = 0; i < k; i++) {
      const own = pieces[i];
      if (isBlue(own.y + dy[own.d], own.x + dx[own.d])) own.d ^= 1;
      const y = own.y + dy[own.d], x = own.x + dx[own.d];
      if (isBlue(y, x)) continue;
      const load = piles[own.y][own.x].splice(piles[own.y][own.x].indexOf(i));
      if (colour[y][x] === 1) load.reverse();
      for (const piece of load) Object.assign(pieces[piece], { y, x });
      if (piles[y][x].push(...load) >= 4) return turn;
    }
  }
  return -1;
}
console.log(play());
