// Drives the trace page in headless Chromium: node page.cjs BOARDFUZZ [SCREENSHOT_FOLDER]
"use strict";
const assert = require("assert");
const { execFileSync, spawnSync } = require("child_process");
const fs = require("fs");
const os = require("os");
const path = require("path");
const { pathToFileURL } = require("url");
const { chromium } = require("playwright-core");

const [binary, screenshots] = process.argv.slice(2).map((given) => path.resolve(given));
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "boardfuzz-page-"));
const MARKUP = "</script><img src=x onerror='document.title=1'>";
const FIX = { changes: [{ line: 3, before: ["a"], after: [MARKUP] }], cases: 9, fresh: 0, guessed: 0, failing: 1, patch: "" };

/** The page of the finding that `fuzz` makes, with any fields of its file replaced. */
function pageOf(name, fuzzArguments, replaced = {}) {
  const run = spawnSync(binary, ["fuzz", ...fuzzArguments, "--json", "--corpus", name], { cwd: scratch });
  const file = path.join(scratch, JSON.parse(run.stdout).findings[0].file);
  fs.writeFileSync(file, JSON.stringify({ ...JSON.parse(fs.readFileSync(file)), ...replaced }));
  const page = path.join(scratch, `${name}.html`);
  execFileSync(binary, ["trace", file, "--html", page], { stdio: "ignore" });
  assert(fs.statSync(page).size < 2e6);
  return pathToFileURL(page).href;
}

async function checkMaze(page, shoot) {
  await page.goto(pageOf("maze", ["maze", "never-moves-down"]));
  assert.deepEqual([await page.textContent("#expected"), await page.textContent("#actual")], ["1", "0"]);
  assert.match(await page.textContent("#explanation"), /behaves like never-moves-down/);
  assert.equal(await page.locator("[data-mark='#']").count(), 4);
  await page.keyboard.press("ArrowRight");
  await page.click("#forward");
  await page.keyboard.press("ArrowLeft");
  assert.equal(await page.textContent("#time"), "second 1 of 7");
  await page.click("#jump");
  assert(await page.isVisible("#departure"));
  await shoot("maze");
  await page.selectOption("#speed", "100");
  await page.click("#play");
  await page.waitForSelector("#time:text('second 7 of 7')");
  assert.equal(await page.textContent("#play"), "Play");
}

async function checkGames(page, shoot) {
  await page.goto(pageOf("red", ["stacking", "red-after-bounce"]));
  await page.click("#jump");
  assert.match(await page.textContent("#words"), /bounces and carries .* onto red/);
  await shoot("game");

  await page.goto(pageOf("long", ["stacking", "stops-after-turn-999", "--shrink-budget=0"], { solver: MARKUP, actual: MARKUP, fixes: [FIX] }));
  assert.equal(await page.textContent("#fixes .added"), `+${MARKUP}`);
  assert.deepEqual([await page.textContent("#solver"), await page.textContent("#actual")], [MARKUP, MARKUP]);
  assert.equal(await page.locator("img").count(), 0);
  await page.locator("#slider").fill("3000");
  assert.match(await page.textContent("#time"), /^turn \d{3} of 1000$/);
  await page.keyboard.press("End");
  assert((await page.locator(".active .piece").count()) >= 4);
  await shoot("long");
  await page.setViewportSize({ width: 380, height: 800 });
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 380);
}

async function main() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim();
  const browser = await chromium.launch({ executablePath, args: ["--disable-background-networking"] });
  const backgrounds = new Set();
  try {
    for (const colorScheme of ["light", "dark"]) {
      const page = await browser.newPage({ colorScheme, viewport: { width: 1080, height: 720 } });
      const problems = [];
      page.on("pageerror", (error) => problems.push(error.message));
      page.on("request", (request) => /^(file|data):/.test(request.url()) || problems.push(request.url()));
      const shoot = (name) => screenshots && page.screenshot({ path: path.join(screenshots, `${name}-${colorScheme}.png`) });
      await checkMaze(page, shoot);
      await checkGames(page, shoot);
      backgrounds.add(await page.evaluate("getComputedStyle(document.body).backgroundColor"));
      assert.deepEqual(problems, []);
    }
    assert.equal(backgrounds.size, 2);
    console.log("the page works in light and dark");
  } finally {
    await browser.close();
    fs.rmSync(scratch, { recursive: true });
  }
}

main();
