// Drives reports in headless Chromium. MANIPLE and CHROMIUM name the programs, which are otherwise found on PATH.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

const MARKUP = "</script><b>";
const SQUADS = readFileSync(new URL("../../../../tests/cli/squads.toml", import.meta.url), "utf8");
/** One slow shot from x = -10 lands at x = 10 after four seconds, and its blast kills both posts. */
const MORTAR = `
  tuning.tick_rate = 10
  factions = { red = {}, blue = {} }
  units.post.pools.health.max = 30
  units.bunker.pools.health.max = 1000
  units.mortar.pools.health.max = 1
  units.mortar.aggro_range = 50
  units.mortar.weapons = [
    { damage = 30, type = "fire", interval = 99, range = 50, projectile.speed = 5, splash = { radius = 3, falloff = "none" } },
  ]
  time_limit = 6
  armies = [
    { faction = "red", units.mortar = 1, center = [-10, 0] },
    { faction = "blue", units.post = 2, center = [10, 0], files = 2 },
    { faction = "blue", units.bunker = 1, center = [18, 0] },
  ]`;

const folder = mkdtempSync(join(tmpdir(), "maniple-"));
const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/**
 * Fights a scenario and opens its report, paused and offline. The test fails if the page errs or asks for anything.
 * @param {import("node:test").TestContext} context
 * @param {string} scenario
 * @param {string[]} options
 */
async function open(context, scenario, ...options) {
  const [file, report] = [join(folder, "battle.toml"), join(folder, "battle.html")];
  writeFileSync(file, scenario);
  const command = ["run", file, "--report", report, "--json", ...options];
  const result = JSON.parse(execFileSync(process.env.MANIPLE ?? "maniple", command, { encoding: "utf8" }));
  const page = await browser.newPage({ offline: true, reducedMotion: "reduce", viewport: { width: 900, height: 700 } });
  /** @type {string[]} */
  const complaints = [];
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => complaints.push(message.text()));
  page.on(
    "request",
    (request) => request.isNavigationRequest() || request.url().startsWith("data:") || complaints.push(request.url()),
  );
  context.after(async () => {
    await page.close();
    assert.deepEqual(complaints, []);
  });
  await page.goto(pathToFileURL(report).href);
  await page.locator("#clock", { hasText: "/" }).waitFor();
  return { page, result, bytes: statSync(report).size };
}

/**
 * How many pixels of the field are of each sort, and where their middle is.
 * @param {Page} page
 */
function look(page) {
  return page.locator("#field").evaluate(async (/** @type {HTMLCanvasElement} */ canvas) => {
    await new Promise(requestAnimationFrame);
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    copy?.drawImage(canvas, 0, 0);
    // The ruler is along the bottom.
    const data = copy?.getImageData(0, 0, canvas.width, canvas.height - 40).data ?? [];
    /** @param {(red: number, green: number, blue: number) => boolean} matches */
    const spot = (matches) => {
      let [count, sum] = [0, 0];
      for (let at = 0; at < data.length; at += 4) {
        if (matches(data[at], data[at + 1], data[at + 2])) [count, sum] = [count + 1, sum + ((at / 4) % canvas.width)];
      }
      return { count, x: sum / count };
    };
    return {
      red: spot((red, green) => red > 240 && green < 110),
      blue: spot((red, _, blue) => blue > 240 && red < 100),
      shot: spot((red, green, blue) => red > 240 && green > 190 && blue > 190),
      blast: spot((red, green, blue) => red > 50 && green > red * 0.7 && green < red && blue < green * 0.75),
    };
  });
}

/**
 * @param {Page} page
 * @param {number} tick
 */
async function lookAt(page, tick) {
  await page.locator("#scrub").fill(String(tick));
  return look(page);
}

/**
 * @param {Page} page
 * @param {string} id
 */
function rows(page, id) {
  return page
    .locator(`#${id} tbody tr`)
    .evaluateAll((rows) => rows.map((row) => [...row.children].map((it) => it.textContent)));
}

test("the field shows the factions, a shot, its blast and the dead", async (context) => {
  const { page } = await open(context, MORTAR);
  const [start, midway, landed, end] = [
    await look(page),
    await lookAt(page, 21),
    await lookAt(page, 42),
    await lookAt(page, 60),
  ];
  assert.ok(start.red.x < start.blue.x && start.blue.count > 2 * start.red.count);
  assert.deepEqual([start.shot.count, midway.blast.count, end.shot.count, end.blast.count], [0, 0, 0, 0]);
  // The bunker alone is left, 28 from the mortar.
  const along = (/** @type {number} */ x) => -10 + (28 * (x - start.red.x)) / (end.blue.x - start.red.x);
  assert.ok(Math.abs(along(midway.shot.x)) < 1.5, `the shot is at ${along(midway.shot.x)}`);
  assert.ok(Math.abs(along(landed.blast.x) - 10) < 1, `the blast is at ${along(landed.blast.x)}`);
  assert.deepEqual(await page.locator("#sides strong").allTextContents(), ["1", "1"]);
  assert.ok(await page.locator("#sample").isHidden());

  assert.deepEqual(await rows(page, "by-type"), [["red", "fire", "60", "2"]]);
  assert.deepEqual(await rows(page, "by-kind"), [
    ["blue", "bunker", "1", "0", "0", "0", "0"],
    ["blue", "post", "2", "2", "60", "0", "0"],
    ["red", "mortar", "1", "0", "0", "60", "2"],
  ]);
});

test("pointing at a unit gives its health", async (context) => {
  const { page } = await open(context, MORTAR.replace("max = 30", "max = 120"));
  const { blast } = await lookAt(page, 42);
  const box = await page.locator("#field").boundingBox();
  await page.locator("#field").hover({ position: { x: blast.x, y: (box?.height ?? 0) / 2 + 16 } });
  assert.equal(await page.locator("#tip").textContent(), "blue post, 75% health");
});

test("it plays, pauses, zooms and pans", async (context) => {
  const { page } = await open(context, SQUADS);
  const tick = async () => (await look(page), Number(await page.locator("#scrub").inputValue()));
  await page.getByRole("button", { name: "Play" }).click();
  await page.locator("#clock", { hasNotText: "0:00 /" }).waitFor();
  await page.getByRole("button", { name: "Pause" }).click();
  const paused = await tick();
  assert.ok(paused >= 10);
  assert.equal(await tick(), paused);

  const fitted = await lookAt(page, 0);
  await page.mouse.move(400, 300);
  await page.mouse.down();
  await page.mouse.move(450, 300);
  await page.mouse.up();
  assert.ok(Math.abs((await look(page)).red.x - fitted.red.x - 50) < 1);
  await page.getByRole("button", { name: "Zoom out" }).click();
  assert.ok((await look(page)).red.count < fitted.red.count / 2);
  await page.getByRole("button", { name: "Fit" }).click();
  assert.deepEqual((await look(page)).red, fitted.red);
});

test("the chart and the tables agree with the command, and names stay text", async (context) => {
  const scenario = SQUADS.replaceAll("guard", `"${MARKUP}"`).replaceAll("witch", '"=1+1"');
  const { page, result } = await open(context, scenario.replace("red = {}", `red.display_name = "<!--${MARKUP}"`));
  assert.equal(await page.locator("b").count(), 0);
  assert.deepEqual(await page.locator("#kinds li").allTextContents(), [MARKUP, "=1+1"]);
  assert.match((await page.locator("h1").textContent()) ?? "", /^<!--<\/script><b> wins/);
  for (const table of ["by-kind", "by-type"]) {
    const found = await rows(page, table);
    const total = (/** @type {number} */ column) =>
      found.reduce((sum, row) => sum + Number(row.at(column)?.replaceAll(",", "")), 0);
    assert.ok(Math.abs(total(-2) - result.damage) <= found.length / 2, "each row is rounded, and no more");
    assert.equal(total(-1), result.deaths);
  }
  const heights = await page
    .locator("#chart polyline")
    .evaluateAll((/** @type {SVGPolylineElement[]} */ lines) =>
      lines.map(({ points }) => [points[0].y, points[points.length - 1].y]),
    );
  const [[blueStart, floor], [redStart, redEnd]] = heights;
  const units = [blueStart, redEnd].map((y) => Math.round((12 * (floor - y)) / (floor - redStart)));
  assert.deepEqual(units, [4, result.factions[1].alive]);
});

test("of 100,000 units it shows a sample, and says so", async (context) => {
  const { page, bytes } = await open(context, `time_limit = 1\n${SQUADS}`, "--units", "100000");
  assert.match((await page.locator("#sample").textContent()) ?? "", /sample: 2\d,\d\d\d of the 100,000 units/);
  assert.deepEqual(await page.locator("#sides strong").allTextContents(), ["25,000", "75,000"]);
  const { red, blue } = await look(page);
  assert.ok(red.x < blue.x && blue.count > 1000 && bytes < 30e6);
});
