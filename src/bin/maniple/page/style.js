// A colour for each faction, and a shape for each kind.

/** @typedef {[number, number, number]} Color */

/** @type {Color} */
export const GROUND = [19, 25, 24];
/** @type {Color} */
export const NOBODY = [152, 162, 179];

/** @type {Map<string, Color>} */
const NAMED = new Map([
  ["red", [255, 99, 88]],
  ["blue", [84, 166, 255]],
  ["green", [92, 214, 130]],
  ["yellow", [244, 208, 84]],
  ["purple", [192, 132, 252]],
  ["orange", [255, 159, 67]],
  ["teal", [64, 216, 210]],
  ["pink", [250, 140, 200]],
  ["white", [228, 230, 235]],
]);

/**
 * A faction that is named for a colour gets it, and the others share the rest.
 * @param {string[]} names
 */
export function factionColors(names) {
  const wanted = names.map((name) => name.toLowerCase());
  const spare = [...NAMED].filter(([name]) => !wanted.includes(name)).map(([, color]) => color);
  let taken = 0;
  return wanted.map((name) => NAMED.get(name) ?? spare[taken++ % spare.length] ?? NOBODY);
}

/**
 * @param {Color} color
 * @param {number} [opacity]
 */
export function css(color, opacity = 1) {
  return `rgb(${color.join(" ")} / ${opacity})`;
}

/**
 * A colour as it looks over the ground.
 * @param {Color} color
 * @param {number} opacity
 * @returns {Color}
 */
export function faded(color, opacity) {
  const [red, green, blue] = color.map((channel, at) => Math.round(GROUND[at] + (channel - GROUND[at]) * opacity));
  return [red, green, blue];
}

/**
 * The corners of a star or a polygon that points along x.
 * @param {number[]} radii One for each corner.
 * @param {number} [turn] In corners.
 */
function outline(radii, turn = 0) {
  return radii.map((radius, corner) => {
    const angle = (2 * Math.PI * (corner + turn)) / radii.length;
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  });
}

/** An outline without corners is a circle. */
const SHAPES = [
  outline([1.3, 1.2, 0.45, 1.2]).map(([x, y], corner) => [corner % 2 ? -0.9 : x, y * 0.8]),
  outline([1.15, 1.15, 1.15, 1.15], 0.5),
  outline([1.3, 0.6, 1.3, 0.6, 1.3, 0.6, 1.3, 0.6, 1.3, 0.6]),
  [],
  outline([1.35, 0.85, 1.35, 0.85]),
  outline([1.25, 1.25, 1.25]),
  outline([1.3, 0.5, 1.3, 0.5, 1.3, 0.5, 1.3, 0.5], 1),
  outline([1.1, 1.1, 1.1, 1.1, 1.1]),
];

/**
 * Adds a unit's shape to the current path.
 * @param {CanvasRenderingContext2D} context
 * @param {number} shape
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 * @param {number} angle
 */
export function traceShape(context, shape, x, y, radius, angle) {
  const corners = SHAPES[shape % SHAPES.length];
  const [cos, sin] = [radius * Math.cos(angle), radius * Math.sin(angle)];
  if (corners.length === 0) context.arc(x, y, radius, 0, 2 * Math.PI);
  for (const [along, across] of corners) context.lineTo(x + along * cos - across * sin, y + along * sin + across * cos);
}
