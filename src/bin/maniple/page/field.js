// Draws the field at one moment. From afar units are plotted as pixels, which keeps tens of thousands smooth.

import { contextOf } from "#dom";
import { BLAST, BLOW, DEAD, HEADINGS, HEALTH_STEPS, SHOT, countUpTo, framesAround } from "#footage";
import { GROUND, css, faded, traceShape } from "#style";

/** The usual radius, in CSS pixels, from which units have shapes, and from which they have health bars. */
const SHAPES_FROM = 2.2;
const BARS_FROM = 4;
/** With more units than this in view, shapes would take too long. */
const MOST_SHAPES = 5000;
/** So few units have shapes however small they are. */
const FEW = 1000;
const MOST_MARKS = 2500;
const BLOW_SECONDS = 0.18;
const BLAST_SECONDS = 0.45;

/** @param {number} state */
export function healthOf(state) {
  return (state - DEAD) / HEALTH_STEPS;
}

export class Field {
  /**
   * @param {import("#camera").Camera} camera
   * @param {import("#footage").Data} data
   * @param {import("#footage").Footage} footage
   * @param {{ colors: import("#style").Color[], shapes: Map<number, number> }} look
   */
  constructor(camera, data, footage, { colors, shapes }) {
    this.camera = camera;
    this.data = data;
    this.footage = footage;
    this.colors = colors;
    this.shapes = shapes;
    this.context = contextOf(camera.canvas);
    const opacity = (/** @type {number} */ state) => (state > DEAD ? 0.45 + 0.55 * healthOf(state) : 0.15);
    const states = Array.from({ length: DEAD + HEALTH_STEPS + 1 }, (_, state) => opacity(state));
    const shades = colors.map((color) => states.map((opacity) => faded(color, opacity)));
    this.fills = shades.map((row) => row.map((shade) => css(shade)));
    this.pixels = shades.map((row) => Uint32Array.from(row, packed));
    this.image = new ImageData(1, 1);
    /** The units in view as last drawn: the first `count` slots, and the canvas position of each. */
    this.view = {
      count: 0,
      slots: new Int32Array(data.shown),
      x: new Float32Array(data.shown),
      y: new Float32Array(data.shown),
      frame: footage.frames[0],
    };
    /** Canvas pixels to a CSS pixel and to a grain, and where the origin is. */
    this.lens = { density: 1, scale: 1, left: 0, top: 0 };
  }

  /** @param {number} tick */
  draw(tick) {
    const { canvas, x, y } = this.camera;
    const density = Math.min(devicePixelRatio, 2);
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((size) => Math.ceil(size * density) || 1);
    if (this.image.width !== width || this.image.height !== height) {
      [canvas.width, canvas.height, this.image] = [width, height, new ImageData(width, height)];
    }
    const scale = this.camera.scale * density;
    this.lens = { density, scale, left: width / 2 - x * scale, top: height / 2 + y * scale };
    this.#place(tick);
    const size = this.footage.usualRadius * this.camera.scale;
    if (this.view.count > (size < SHAPES_FROM ? FEW : MOST_SHAPES)) this.#plot();
    else this.#paint(size >= BARS_FROM);
    this.#marks(tick);
    this.#ruler();
  }

  /**
   * The slot of the unit at a CSS pixel, the living before the dead.
   * @param {number} left
   * @param {number} top
   */
  unitAt(left, top) {
    const { count, slots, x, y, frame } = this.view;
    const { density, scale } = this.lens;
    let [best, nearest] = [-1, Infinity];
    for (const slot of slots.subarray(0, count)) {
      const gap = Math.hypot(x[slot] - left * density, y[slot] - top * density) - this.#radius(slot) * scale;
      const rank = frame.state[slot] === DEAD ? gap + 1e6 : gap;
      if (gap < 4 * density && rank < nearest) [best, nearest] = [slot, rank];
    }
    return best < 0 ? undefined : best;
  }

  /** @param {number} slot */
  #radius(slot) {
    return this.footage.radius[slot] || this.footage.usualRadius / 2;
  }

  /** @param {number} tick */
  #place(tick) {
    const { before, after, blend } = framesAround(this.footage.frames, tick);
    const [{ scale, left, top }, { width, height }, view] = [this.lens, this.image, this.view];
    [view.count, view.frame] = [0, before];
    // Corpses go first, to lie under the living.
    for (const living of [false, true]) {
      for (let slot = 0; slot < before.slots; slot++) {
        if (living ? before.state[slot] <= DEAD : before.state[slot] !== DEAD) continue;
        const way = living && after.state[slot] >= DEAD ? blend : 0;
        const x = left + (before.x[slot] + (after.x[slot] - before.x[slot]) * way) * scale;
        const y = top - (before.y[slot] + (after.y[slot] - before.y[slot]) * way) * scale;
        const margin = 2 * this.#radius(slot) * scale;
        if (x < -margin || y < -margin || x > width + margin || y > height + margin) continue;
        view.x[slot] = x;
        view.y[slot] = y;
        view.slots[view.count++] = slot;
      }
    }
  }

  #plot() {
    const [{ count, slots, x, y, frame }, { width, height }] = [this.view, this.image];
    const pixels = new Uint32Array(this.image.data.buffer).fill(packed(GROUND));
    // A sample's dots stand in for their neighbours.
    const least = Math.round(this.lens.density * (this.data.shown < this.data.units ? 2 : 1));
    for (const slot of slots.subarray(0, count)) {
      const size = Math.max(least, Math.round(1.7 * this.#radius(slot) * this.lens.scale));
      const color = this.pixels[frame.faction[slot]][frame.state[slot]];
      const left = Math.round(x[slot] - size / 2);
      const top = Math.round(y[slot] - size / 2);
      const right = Math.min(left + size, width);
      for (let row = Math.max(top, 0); row < Math.min(top + size, height); row++) {
        for (let column = Math.max(left, 0); column < right; column++) pixels[row * width + column] = color;
      }
    }
    this.context.putImageData(this.image, 0, 0);
  }

  /** @param {boolean} isClose */
  #paint(isClose) {
    const [{ count, slots, x, y, frame }, { context }] = [this.view, this];
    context.fillStyle = css(GROUND);
    context.fillRect(0, 0, this.image.width, this.image.height);
    // An edge in the ground's colour keeps the bodies in a crowd apart.
    [context.strokeStyle, context.lineWidth] = [css(GROUND), this.lens.density];
    for (const slot of slots.subarray(0, count)) {
      const radius = Math.max(this.#radius(slot) * this.lens.scale, 1.5) * (frame.state[slot] === DEAD ? 0.75 : 0.95);
      const angle = (-2 * Math.PI * frame.heading[slot]) / HEADINGS;
      context.fillStyle = this.fills[frame.faction[slot]][frame.state[slot]];
      context.beginPath();
      traceShape(context, this.shapes.get(this.footage.kind[slot]) ?? 0, x[slot], y[slot], radius, angle);
      context.closePath();
      context.fill();
      if (isClose) context.stroke();
    }
    for (const slot of slots.subarray(0, isClose ? count : 0)) {
      const [health, radius] = [healthOf(frame.state[slot]), this.#radius(slot) * this.lens.scale];
      if (health === 0 || health === 1) continue;
      const thickness = Math.min(Math.max(radius / 5, 1.5 * this.lens.density), 5 * this.lens.density);
      const [left, top] = [x[slot] - radius, y[slot] - 1.15 * radius - thickness];
      context.fillStyle = "#000a";
      context.fillRect(left, top, 2 * radius, thickness);
      context.fillStyle = health > 0.6 ? "#7ee08a" : health > 0.3 ? "#f2c14e" : "#ff7a45";
      context.fillRect(left, top, 2 * radius * health, thickness);
    }
  }

  /** @param {number} tick */
  #marks(tick) {
    const [{ marks, usualRadius }, { tickRate }, { context }] = [this.footage, this.data, this];
    const [{ scale, left, top, density }, { width, height }] = [this.lens, this.image];
    const endedBy = (/** @type {number} */ limit) => countUpTo(marks.end.length, (at) => marks.end[at], limit);
    const [last, size] = [endedBy(tick + marks.longest), usualRadius * scale];
    context.lineWidth = Math.min(Math.max(size / 4, 0.7 * density), 3 * density);
    context.lineCap = "round";
    for (let at = endedBy(tick - BLAST_SECONDS * tickRate), drawn = 0; at < last && drawn < MOST_MARKS; at++) {
      const [sort, age] = [marks.sort[at], (tick - marks.end[at]) / tickRate];
      const lasts = sort === BLOW ? BLOW_SECONDS : BLAST_SECONDS;
      const way = sort === SHOT ? 1 + (tick - marks.end[at]) / marks.ticks[at] : age / lasts;
      if (!(way >= 0 && way < 1)) continue;
      const [x, y] = [left + marks.x[at] * scale, top - marks.y[at] * scale];
      const [dx, dy] = [marks.dx[at] * scale, -marks.dy[at] * scale];
      const length = Math.hypot(dx, dy);
      if (length < 1 || x < -length || y < -length || x > width + length || y > height + length) continue;
      drawn++;
      context.beginPath();
      if (sort === BLAST) {
        context.arc(x, y, length * (0.7 + 0.3 * Math.sqrt(way)), 0, 2 * Math.PI);
        context.fillStyle = css([255, 176, 72], 0.24 * (1 - way));
        context.fill();
        context.strokeStyle = css([255, 205, 120], 0.75 * (1 - way));
      } else {
        // A shot is a short streak, and a blow a line from one body's edge to the other's.
        const inset = Math.min(size / length, 0.5);
        const tail = sort === SHOT ? Math.max(way - Math.max(2.2 * size, 2) / length, 0) : inset;
        const head = sort === SHOT ? way : 1 - inset / 2;
        context.moveTo(x + dx * tail, y + dy * tail);
        context.lineTo(x + dx * head, y + dy * head);
        const [red, green, blue] = this.colors[marks.faction[at]].map((channel) => (channel + 2 * 255) / 3);
        context.strokeStyle = css([red, green, blue], sort === SHOT ? 1 : 0.8 * (1 - way));
      }
      context.stroke();
    }
  }

  /** A bar of a round length, in the rules' own unit of distance. */
  #ruler() {
    const [{ scale, density }, { context }] = [this.lens, this];
    const distance = 10 ** Math.floor(Math.log10((200 * density * this.data.grain) / scale));
    const [left, bottom] = [16 * density, this.image.height - 14 * density];
    context.fillStyle = "#98a2b3";
    context.fillRect(left, bottom, (distance / this.data.grain) * scale, density);
    context.font = `${11 * density}px system-ui, sans-serif`;
    context.fillText(distance.toLocaleString("en"), left, bottom - 5 * density);
  }
}

/**
 * A colour as one pixel of an image.
 * @param {import("#style").Color} color
 */
function packed(color) {
  return new Uint32Array(Uint8Array.of(...color, 255).buffer)[0];
}
