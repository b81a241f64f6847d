// A word search as a link holds it, and the words that have been found in it. render/screen.py
// writes the link.

import { stored } from "./storage.js";

/** @typedef {[entry: string, corners: number[], clue?: string]} PackedWord */

/**
 * @typedef {object} Packed
 * @property {number} v
 * @property {string} title
 * @property {(string | string[])[]} grid A space is a hole.
 * @property {PackedWord[]} words
 * @property {PackedWord[]} [secrets]
 * @property {string} [language]
 * @property {string} [message]
 * @property {boolean} [filler] Whether filler follows the message.
 * @property {string} [note]
 * @property {boolean} [bends]
 * @property {boolean} [bank]
 */

const KEPT = "wordgrid searches";
const MOST_KEPT = 60;
const MOST_BYTES = 2_000_000;
const LARGEST_SIDE = 200;

/**
 * The cells in a straight line from one to the other, if there is such a line.
 * @param {Cell} from
 * @param {Cell} to
 */
export function lineBetween(from, to) {
  const [down, right] = [to[0] - from[0], to[1] - from[1]];
  if (down && right && Math.abs(down) !== Math.abs(right)) return null;
  const length = 1 + Math.max(Math.abs(down), Math.abs(right));
  return Array.from({ length }, (_, at) => [
    from[0] + at * Math.sign(down),
    from[1] + at * Math.sign(right),
  ]);
}

/**
 * @param {string} token
 * @returns {Promise<Packed>}
 */
export async function unpacked(token) {
  const base64 = token.replaceAll("-", "+").replaceAll("_", "/");
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  let size = 0;
  const limited = new TransformStream({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > MOST_BYTES) throw new RangeError("too large");
      controller.enqueue(chunk);
    },
  });
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream.pipeThrough(limited)).json();
}

/** @type {(one: Path, other: Path) => boolean} */
const coincide = (one, other) =>
  [String(other), String([...other].reverse())].includes(String(one));

export class HiddenWords {
  #token;
  /** @type {Record<string, Path> | null} */
  #unsaved = null;

  /**
   * @param {string} token
   * @param {Packed} packed
   */
  constructor(token, packed) {
    this.#token = token;
    this.rows = packed.grid.map((row) => [...row].map((tile) => (tile === " " ? null : tile)));
    if (packed.v !== 1 || Math.max(this.rows.length, this.rows[0].length) > LARGEST_SIDE) {
      throw new RangeError("not a puzzle of this version");
    }
    this.bends = Boolean(packed.bends);
    this.words = [...packed.words, ...(packed.secrets ?? [])].map(([entry, corners, clue], at) => ({
      entry,
      clue,
      path: this.#pathThrough(corners),
      isSecret: at >= packed.words.length,
    }));
  }

  /** @param {number[]} corners */
  #pathThrough(corners) {
    const width = this.rows[0].length;
    const [first, ...others] = corners.map((at) => [Math.floor(at / width), at % width]);
    const path = [first];
    for (const cell of others) {
      if (!this.rows[cell[0]]) throw new RangeError("off the board");
      path.push(...(lineBetween(path[path.length - 1], cell) ?? []).slice(1));
    }
    return path;
  }

  /** @returns {[token: string, found: Record<string, Path>][]} */
  get #kept() {
    return stored("localStorage", KEPT) ?? [];
  }

  // By each word's place in the list, the path on which it was found.
  get found() {
    return this.#unsaved ?? this.#kept.find(([token]) => token === this.#token)?.[1] ?? {};
  }

  set found(paths) {
    const others = this.#kept.filter(([token]) => token !== this.#token);
    const latest = [[this.#token, paths], ...others].slice(0, MOST_KEPT);
    this.#unsaved = stored("localStorage", KEPT, latest) ? null : paths;
  }

  get isComplete() {
    return Object.keys(this.found).length === this.words.length;
  }

  /** @param {Path} path */
  #spelled(path) {
    return path.map(([row, column]) => this.rows[row][column]).join("");
  }

  /**
   * The path of a word that bends is known by its ends.
   * @param {Cell} from
   * @param {Cell} to
   */
  pathBetween(from, to) {
    if (!this.bends) return lineBetween(from, to);
    const { found } = this;
    const unfound = this.words.filter((_, at) => !(at in found)).map(({ path }) => path);
    return unfound.find((path) => coincide([path[0], path[path.length - 1]], [from, to])) ?? null;
  }

  /**
   * Marks as found the words that lie on a path, and gives them. A short word may also be read
   * within a long one, and whoever sees it there has found it.
   * @param {Path} path
   */
  claim(path) {
    const { found } = this;
    const readings = [path, [...path].reverse()].map((each) => this.#spelled(each));
    const spelled = this.words.filter((word) => readings.includes(this.#spelled(word.path)));
    const inPlace = spelled.filter((word) => coincide(word.path, path));
    const places = (inPlace.length ? inPlace : spelled).map((word) => this.words.indexOf(word));
    const fresh = places.filter((at) => !(at in found));
    if (fresh.length)
      this.found = { ...found, ...Object.fromEntries(fresh.map((at) => [at, path])) };
    return fresh.map((at) => this.words[at]);
  }
}
