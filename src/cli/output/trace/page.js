"use strict";
// Everything from the data reaches the page as text, never as markup.
const byId = (id) => document.getElementById(id);
const trace = JSON.parse(byId("data").textContent);
const last = trace.frames.length - 1;
const isMaze = trace.scene === "maze";
const EMPTY = [null, "", []];
const STEP_MILLISECONDS = 650;

function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

function describeCase() {
  document.title = `${trace.solver ?? trace.puzzle} · boardfuzz`;
  byId("puzzle").textContent = `boardfuzz · ${trace.puzzle}`;
  byId("solver").textContent = trace.solver ?? "Played by the rules";
  for (const id of ["kind", "expected", "detail", "ending", "input"]) byId(id).textContent = trace[id];
  byId("got").hidden = trace.actual === null;
  byId("actual").textContent = trace.actual || "(nothing)";
  byId("actual").classList.toggle("long", trace.actual?.length > 9);
  byId("legend").textContent = isMaze
    ? "■ wall     ○ within reach     ● one escape     × crushed"
    : "R red reverses     B blue bounces     the lowest piece is the bottom";
  for (const [label, text] of trace.explanation) {
    const sentence = element("p", "");
    sentence.append(...text.split("`").map((part, index) => element(index % 2 ? "code" : "span", "", part)));
    byId("jump").before(element("h2", "", label), sentence);
  }
  byId("explanation").hidden = trace.explanation.length === 0;
  for (const [headline, lines] of trace.fixes) {
    const change = element("pre", "");
    change.append(...lines.map((line) => element("div", line.startsWith("-") ? "removed" : "added", line)));
    byId("fixes").append(element("h2", "", "fix"), element("p", "", headline), change);
  }
  byId("fixes").hidden = trace.fixes.length === 0;
  byId("jump").hidden = !trace.departure;
  byId("departure").textContent = trace.departure && `The mistake departs from the rules: ${trace.departure.words}.`;
}

function drawBoard() {
  const board = byId("board");
  board.style.setProperty("--side", trace.side);
  for (let column = 0; column <= trace.side; column++) board.append(element("span", "axis", column || ""));
  return trace.ground.map((ground, index) => {
    if (index % trace.side === 0) board.append(element("span", "axis", index / trace.side + 1));
    const isGoal = isMaze && index === trace.side - 1;
    return board.appendChild(element("div", `cell ${isGoal ? "goal" : ground}`));
  });
}

describeCase();
const cells = drawBoard();
const drawn = cells.map(() => EMPTY);
let current = 0;
let timer = null;

// Replaying even 10,000 small changes takes less than a frame, so no state is kept between steps.
function show(step) {
  current = Math.max(0, Math.min(last, step));
  const contents = cells.map(() => EMPTY);
  for (let index = 0; index <= current; index++) {
    for (const change of trace.frames[index][2]) contents[change[0]] = change;
  }
  const [time, words, changes] = trace.frames[current];
  const [to, from] = isMaze || current === 0 ? [] : changes.map(([cell]) => cell);
  cells.forEach((cell, index) => {
    cell.classList.toggle("active", index === to);
    cell.classList.toggle("left", index === from);
    if (drawn[index] === contents[index]) return;
    const [, mark, pieces] = (drawn[index] = contents[index]);
    cell.dataset.mark = mark;
    cell.replaceChildren(...pieces.map((piece) => element("span", "piece", piece)));
  });
  byId("time").textContent = time === 0 ? "Start" : `${trace.unit} ${time} of ${trace.frames[last][0]}`;
  byId("words").textContent = words;
  byId("departure").hidden = trace.departure?.frame !== current;
  byId("slider").value = current;
}

function pause() {
  clearInterval(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function play() {
  pause();
  if (current === last) show(0);
  const speed = Number(byId("speed").value);
  const stride = Math.ceil(speed / 20);
  byId("play").textContent = "Pause";
  timer = setInterval(() => {
    show(current + stride);
    if (current === last) pause();
  }, (STEP_MILLISECONDS * stride) / speed);
}

function goTo(step) {
  pause();
  show(step);
}

const toggle = () => (timer === null ? play() : pause());
byId("play").onclick = toggle;
byId("back").onclick = () => goTo(current - 1);
byId("forward").onclick = () => goTo(current + 1);
byId("jump").onclick = () => goTo(trace.departure.frame);
byId("speed").onchange = () => timer !== null && play();
byId("slider").max = last;
byId("slider").oninput = (event) => goTo(Number(event.target.value));
document.onkeydown = (event) => {
  const target = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: last }[event.key];
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (target !== undefined) goTo(target);
  else if (event.key === " " && !event.target.matches("button, select, summary")) toggle();
  else return;
  event.preventDefault();
};
show(0);
