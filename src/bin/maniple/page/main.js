// Fills in the page, and plays the battle.

import { Camera } from "#camera";
import { Chart } from "#chart";
import { clock, contextOf, find, make, whole } from "#dom";
import { Field, healthOf } from "#field";
import { DEAD, unpack } from "#footage";
import { NOBODY, css, factionColors, traceShape } from "#style";
import { fillTables } from "#tables";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16, 32, 64];
/** A longer battle starts at a higher speed. */
const PATIENCE_SECONDS = 120;

/** @type {import("#footage").Data} */
const data = JSON.parse(find("data", HTMLScriptElement).text);
const footage = await unpack(data);
const [first, last] = [data.frames[0].tick, data.frames[data.frames.length - 1].tick];
const colors = factionColors(data.factions);
const factions = [...data.factions.keys()].filter((faction) => data.frames.some((frame) => frame.alive[faction] > 0));
const kinds = [...new Set(data.byKind.flatMap((row) => row.kind ?? []))].sort((a, b) => a - b);

const [play, scrub] = [find("play", HTMLButtonElement), find("scrub", HTMLInputElement)];
const [speed, measure] = [find("speed", HTMLSelectElement), find("measure", HTMLSelectElement)];
const [canvas, tip] = [find("field", HTMLCanvasElement), find("tip", HTMLElement)];
const camera = new Camera(canvas, footage, redraw);
const field = new Field(camera, data, footage, { colors, shapes: new Map(kinds.map((kind, shape) => [kind, shape])) });
const chart = new Chart(find("chart", SVGSVGElement), data, { colors, factions }, seek);
const counters = factions.map(() => make("strong"));

let [tick, playing, scheduled] = [first, false, false];
/** When the last picture was drawn while playing. @type {number | undefined} */
let drawnAt;
/** @type {[number, number] | undefined} */
let pointer;

function describe() {
  document.title = `${data.title}: ${data.verdict}`;
  const facts = [data.title, `${whole(data.units)} units`, ...(data.seed === null ? [] : [`seed ${data.seed}`])];
  find("title", HTMLElement).textContent = facts.join(" · ");
  find("verdict", HTMLElement).textContent = data.verdict;
  for (const [at, faction] of factions.entries()) {
    const start = make("small", ` of ${whole(data.frames[0].alive[faction])}`);
    const side = find("sides", HTMLElement).appendChild(
      make("li", make("span", data.factions[faction]), counters[at], start),
    );
    side.style.color = css(colors[faction]);
  }
  for (const [shape, kind] of kinds.entries()) {
    const icon = Object.assign(make("canvas"), { width: 28, height: 28 });
    const context = contextOf(icon);
    context.fillStyle = css(NOBODY);
    traceShape(context, shape, 14, 14, 10, 0);
    context.fill();
    find("kinds", HTMLElement).append(make("li", icon, data.kinds[kind]));
  }
  const samples = [
    ...(data.shown < data.units ? [`${whole(data.shown)} of the ${whole(data.units)} units`] : []),
    ...(data.markShare < 1 ? [`one in ${whole(1 / data.markShare)} of the units' shots and blows`] : []),
  ];
  const note = find("sample", HTMLElement);
  note.textContent = `The field shows a sample: ${samples.join(", and ")}. The counts, the chart and the tables cover everything.`;
  note.hidden = samples.length === 0;
}

function redraw() {
  if (!scheduled) requestAnimationFrame(draw);
  scheduled = true;
}

/** @param {number} now */
function draw(now) {
  scheduled = false;
  if (playing) {
    // A hidden tab gets no frames, and should not skip ahead when it returns.
    const seconds = Math.min((now - (drawnAt ?? now)) / 1000, 0.25);
    drawnAt = now;
    seek(tick + seconds * Number(speed.value) * data.tickRate);
    if (tick === last) setPlaying(false);
  }
  field.draw(tick);
  chart.point(tick);
  scrub.value = String(tick);
  const times = [tick, last].map((moment) => clock((moment - first) / data.tickRate));
  find("clock", HTMLOutputElement).value = times.join(" / ");
  factions.forEach((faction, at) => (counters[at].textContent = whole(field.view.frame.alive[faction])));
  nameUnit();
}

function nameUnit() {
  const slot = pointer && field.unitAt(...pointer);
  tip.hidden = slot === undefined;
  if (!pointer || slot === undefined) return;
  const { state, faction } = field.view.frame;
  const health = state[slot] === DEAD ? "dead" : `${whole(100 * healthOf(state[slot]))}% health`;
  tip.textContent = `${data.factions[faction[slot]]} ${data.kinds[footage.kind[slot]]}, ${health}`;
  tip.style.left = `${Math.min(pointer[0] + 14, canvas.clientWidth - tip.offsetWidth)}px`;
  tip.style.top = `${Math.max(pointer[1] - 34, 0)}px`;
}

/** @param {number} to */
function seek(to) {
  tick = Math.min(Math.max(to, first), last);
  redraw();
}

/** @param {boolean} wanted */
function setPlaying(wanted) {
  [playing, drawnAt, play.textContent] = [wanted, undefined, wanted ? "Pause" : "Play"];
  seek(wanted && tick === last ? first : tick);
}

function layOut() {
  if (camera.fitted) camera.fit();
  chart.draw(measure.value === "health" ? "health" : "alive");
  redraw();
}

function listen() {
  /** @type {[key: string, button: string | null, action: () => void][]} */
  const actions = [
    [" ", "play", () => setPlaying(!playing)],
    ["+", "zoom-in", () => camera.zoom(1.6)],
    ["-", "zoom-out", () => camera.zoom(1 / 1.6)],
    ["0", "fit", () => camera.fit()],
    ["ArrowLeft", null, () => seek(tick - data.tickRate)],
    ["ArrowRight", null, () => seek(tick + data.tickRate)],
  ];
  for (const [, button, action] of actions)
    if (button) find(button, HTMLButtonElement).addEventListener("click", action);
  addEventListener("keydown", (event) => {
    const action = actions.find(([key]) => key === event.key)?.[2];
    const taken =
      event.target instanceof HTMLSelectElement || (event.target instanceof HTMLButtonElement && event.key === " ");
    if (!action || taken || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });
  scrub.addEventListener("input", () => {
    const to = scrub.valueAsNumber;
    setPlaying(false);
    seek(to);
  });
  for (const type of /** @type {const} */ (["pointermove", "pointerleave"])) {
    canvas.addEventListener(type, (event) => {
      pointer = type === "pointermove" && event.buttons === 0 ? [event.offsetX, event.offsetY] : undefined;
      nameUnit();
    });
  }
  measure.addEventListener("change", layOut);
  new ResizeObserver(layOut).observe(canvas);
}

describe();
fillTables(data, colors);
[scrub.min, scrub.max] = [String(first), String(last)];
speed.append(...SPEEDS.map((factor) => new Option(`${factor}×`, String(factor))));
const brisk = SPEEDS.find((factor) => factor >= 1 && (last - first) / data.tickRate / factor <= PATIENCE_SECONDS);
speed.value = String(brisk ?? SPEEDS.at(-1));
listen();
layOut();
setPlaying(!matchMedia("(prefers-reduced-motion: reduce)").matches);
