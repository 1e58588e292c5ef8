// Unpacks what the command wrote. Distances are in grains, and times in ticks.

/**
 * @typedef {{ tick: number, slots: number, alive: number[], health: number[] }} FrameEntry
 * @typedef {{ faction: number | null, dealt: number, kills: number }} Account
 * @typedef {Account & { kind: number | null, units: number, taken: number, losses: number }} KindAccount
 * @typedef {Account & { type: number | null }} TypeAccount
 *
 * @typedef {object} Data
 * @property {string} title
 * @property {string} verdict
 * @property {string | null} seed
 * @property {number} tickRate
 * @property {string[]} factions
 * @property {string[]} kinds
 * @property {string[]} damageTypes
 * @property {number} units How many took part.
 * @property {number} shown How many of them are in the footage.
 * @property {number} grain
 * @property {FrameEntry[]} frames
 * @property {number} marks
 * @property {number} markShare
 * @property {KindAccount[]} byKind
 * @property {TypeAccount[]} byType
 * @property {string} footage
 *
 * @typedef {{ x: Int32Array, y: Int32Array, state: Uint8Array, faction: Uint8Array, heading: Uint8Array }} Poses
 * @typedef {FrameEntry & Poses} Frame
 * @typedef {Awaited<ReturnType<typeof unpack>>} Footage
 */

/** A unit's state is 0 off the field, then this, then the steps of health. */
export const DEAD = 1;
export const HEALTH_STEPS = 32;
export const HEADINGS = 32;
export const SHOT = 0;
export const BLOW = 1;
export const BLAST = 2;

/** @param {string} base64 */
async function unzip(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** @param {Data} data */
export async function unpack(data) {
  const bytes = await unzip(data.footage);
  let next = 0;

  /**
   * Fills a column with the next numbers, each added to what it was before.
   * @template {Int32Array | Uint8Array} Column
   * @param {Column} column
   * @param {Column} [before]
   */
  function read(column, before) {
    if (before) column.set(before);
    let at = next;
    for (let slot = 0; slot < column.length; slot++) {
      let value = bytes[at++];
      for (let shift = 7; bytes[at - 1] >= 0x80; shift += 7) value += (bytes[at++] - 1) * 2 ** shift;
      column[slot] += (value >>> 1) ^ -(value & 1);
    }
    next = at;
    return column;
  }

  const kind = read(new Int32Array(data.shown));
  const radius = read(new Int32Array(data.shown));
  /** @type {Frame[]} */
  const frames = [];
  for (const entry of data.frames) {
    const before = frames.at(-1);
    frames.push({
      ...entry,
      x: read(new Int32Array(entry.slots), before?.x),
      y: read(new Int32Array(entry.slots), before?.y),
      state: read(new Uint8Array(entry.slots), before?.state),
      faction: read(new Uint8Array(entry.slots), before?.faction),
      heading: read(new Uint8Array(entry.slots), before?.heading),
    });
  }
  const [sort, faction, end, ticks, x, y, dx, dy] = Array.from({ length: 8 }, () => read(new Int32Array(data.marks)));
  const longest = ticks.reduce((a, b) => Math.max(a, b), 0);
  const usualRadius = radius.slice().sort()[radius.length >> 1] || 0.5 / data.grain;
  return { kind, radius, usualRadius, frames, marks: { sort, faction, end, ticks, x, y, dx, dy, longest } };
}

/**
 * How many of some ascending values are at most `limit`.
 * @param {number} length
 * @param {(at: number) => number} valueAt
 * @param {number} limit
 */
export function countUpTo(length, valueAt, limit) {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (valueAt(middle) <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * The frames on either side of a moment, and how far it is from the first to the second.
 * @param {Frame[]} frames
 * @param {number} tick
 */
export function framesAround(frames, tick) {
  const passed = countUpTo(frames.length, (at) => frames[at].tick, tick);
  const before = frames[passed - 1];
  const after = frames[passed] ?? before;
  return { before, after, blend: (tick - before.tick) / (after.tick - before.tick || 1) };
}
