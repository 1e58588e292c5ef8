// Each faction's strength over time, with a line at the moment that is on the field.

import { clock } from "#dom";
import { css } from "#style";

const MARGIN = { left: 46, right: 14, top: 10, bottom: 22 };
const ROUND_SECONDS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800];
const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function shape(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = text;
  return element;
}

/**
 * The least of 1, 2, 5, 10, 20 and so on that is at least `value`.
 * @param {number} value
 */
function roundUp(value) {
  const power = 10 ** Math.floor(Math.log10(Math.max(value, 1)));
  return power * ([1, 2, 5].find((digit) => digit * power >= value) ?? 10);
}

export class Chart {
  #now = shape("line", { class: "now" });
  #width = 1;

  /**
   * @param {SVGSVGElement} svg
   * @param {import("#footage").Data} data
   * @param {{ colors: import("#style").Color[], factions: number[] }} look
   * @param {(tick: number) => void} seek
   */
  constructor(svg, data, look, seek) {
    this.svg = svg;
    this.data = data;
    this.look = look;
    this.first = data.frames[0].tick;
    this.length = data.frames[data.frames.length - 1].tick - this.first || 1;
    const follow = (/** @type {PointerEvent} */ event) => {
      const left = event.clientX - svg.getBoundingClientRect().left - MARGIN.left;
      if (event.buttons === 1) seek(this.first + (left / this.#width) * this.length);
    };
    svg.addEventListener("pointerdown", follow);
    svg.addEventListener("pointermove", follow);
  }

  /** @param {number} tick */
  #x(tick) {
    return MARGIN.left + ((tick - this.first) / this.length) * this.#width;
  }

  /** @param {"alive" | "health"} measure */
  draw(measure) {
    const [{ svg }, { frames, tickRate }] = [this, this.data];
    this.#width = svg.clientWidth - MARGIN.left - MARGIN.right;
    const [right, floor] = [MARGIN.left + this.#width, svg.clientHeight - MARGIN.bottom];
    const most = frames.reduce((most, frame) => Math.max(most, ...frame[measure]), 1);
    const y = (/** @type {number} */ value) => floor - (value / most) * (floor - MARGIN.top);
    svg.replaceChildren();
    for (let value = 0; value <= most; value += roundUp(most / 6)) {
      svg.append(shape("line", { class: "rule", x1: MARGIN.left, x2: right, y1: y(value), y2: y(value) }));
      svg.append(shape("text", { x: MARGIN.left - 8, y: y(value) + 4, "text-anchor": "end" }, COMPACT.format(value)));
    }
    const roomy = ((this.length / tickRate) * 70) / Math.max(this.#width, 70);
    const step = ROUND_SECONDS.find((seconds) => seconds >= roomy) ?? 3600 * roundUp(roomy / 3600);
    for (let seconds = 0; seconds * tickRate <= this.length; seconds += step) {
      const x = this.#x(this.first + seconds * tickRate);
      svg.append(shape("text", { x, y: floor + 17, "text-anchor": "middle" }, clock(seconds)));
    }
    for (const faction of this.look.factions) {
      const points = frames.map((frame) => `${this.#x(frame.tick)},${y(frame[measure][faction])}`).join(" ");
      const color = this.look.colors[faction];
      svg.append(
        shape("polygon", { points: `${MARGIN.left},${floor} ${points} ${right},${floor}`, fill: css(color, 0.08) }),
      );
      svg.append(shape("polyline", { points, fill: "none", stroke: css(color), "stroke-width": 2 }));
    }
    this.#now = svg.appendChild(shape("line", { class: "now", y1: MARGIN.top, y2: floor }));
  }

  /** @param {number} tick */
  point(tick) {
    this.#now.setAttribute("transform", `translate(${this.#x(tick)})`);
  }
}
