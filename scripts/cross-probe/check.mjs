// @ts-check
// Runs the probe's WebAssembly build: node check.mjs MODULE SAVES
import { readFileSync } from "node:fs";

const [code, saves] = process.argv.slice(2).map((path) => new Uint8Array(readFileSync(path)));

/** @type {(at: number, length: number) => Uint8Array} */
const bytes = (at, length) => new Uint8Array(probe.memory.buffer, at >>> 0, length);

const host = {
  /** @param {number} into */
  read_saves: (into) => bytes(into, saves.length).set(saves),
  /** @type {(text: number, length: number) => void} */
  print_line: (text, length) => console.log(new TextDecoder().decode(bytes(text, length))),
};

const { instance } = await WebAssembly.instantiate(code, { host });
const probe = /** @type {{ memory: WebAssembly.Memory, check: (length: number) => number }} */ (instance.exports);
process.exitCode = probe.check(saves.length) ? 0 : 1;
