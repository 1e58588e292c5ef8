// Which part of the field is in view, and the gestures that change it.

import { DEAD } from "#footage";

/** The share of units on each side that a fitted view may leave out, so that a lone scout does not shrink the rest. */
const STRAYS = 0.001;
/** The pixels that the usual radius takes at the closest zoom, and in a fitted view at most. */
const CLOSEST = 60;
const CLOSEST_FIT = 14;

export class Camera {
  x = 0;
  y = 0;
  /** CSS pixels to a grain. */
  scale = 1;
  /** Whether it still shows the whole field, and should after a resize. */
  fitted = true;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import("#footage").Footage} footage
   * @param {() => void} changed
   */
  constructor(canvas, footage, changed) {
    this.canvas = canvas;
    this.changed = changed;
    this.radius = footage.usualRadius;
    const { frames } = footage;
    const some = [0, 0.25, 0.5, 0.75, 1].map((share) => frames[Math.floor(share * (frames.length - 1))]);
    const [spanX, spanY] = /** @type {const} */ (["x", "y"]).map((axis) => {
      const values = some.flatMap((frame) => [...frame[axis].filter((_, slot) => frame.state[slot] >= DEAD)]);
      const sorted = Int32Array.from(values).sort();
      const strays = Math.floor(sorted.length * STRAYS);
      const [low, high] = [sorted.at(strays) ?? 0, sorted.at(-1 - strays) ?? 0];
      return { middle: (low + high) / 2, size: (high - low) * 1.06 + 8 * this.radius };
    });
    this.spanX = spanX;
    this.spanY = spanY;
    this.#listen();
  }

  get #wholeField() {
    const { clientWidth, clientHeight } = this.canvas;
    return Math.min(clientWidth / this.spanX.size, clientHeight / this.spanY.size, CLOSEST_FIT / this.radius);
  }

  fit() {
    [this.x, this.y, this.scale, this.fitted] = [this.spanX.middle, this.spanY.middle, this.#wholeField, true];
    this.changed();
  }

  /**
   * Keeps what is at a pixel, by default the middle, where it is.
   * @param {number} factor
   */
  zoom(factor, left = this.canvas.clientWidth / 2, top = this.canvas.clientHeight / 2) {
    const [right, down] = [left - this.canvas.clientWidth / 2, top - this.canvas.clientHeight / 2];
    this.pan(-right, -down);
    this.scale = Math.max(Math.min(this.scale * factor, CLOSEST / this.radius), this.#wholeField / 50);
    this.pan(right, down);
  }

  /**
   * Moves the picture by some pixels.
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    [this.x, this.y, this.fitted] = [this.x - right / this.scale, this.y + down / this.scale, false];
    this.changed();
  }

  #listen() {
    const { canvas } = this;
    /** @type {Map<number, [number, number]>} */
    const pointers = new Map();
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
    });
    canvas.addEventListener("lostpointercapture", (event) => pointers.delete(event.pointerId));
    canvas.addEventListener("pointermove", ({ pointerId, offsetX, offsetY }) => {
      const last = pointers.get(pointerId);
      if (!last) return;
      const other = [...pointers.values()].find((pointer) => pointer !== last);
      if (other) {
        const before = Math.hypot(last[0] - other[0], last[1] - other[1]);
        this.zoom(Math.hypot(offsetX - other[0], offsetY - other[1]) / before || 1, ...other);
      } else {
        this.pan(offsetX - last[0], offsetY - last[1]);
      }
      pointers.set(pointerId, [offsetX, offsetY]);
    });
    canvas.addEventListener("dblclick", (event) => this.zoom(2.5, event.offsetX, event.offsetY));
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY / 400), event.offsetX, event.offsetY);
    });
  }
}
