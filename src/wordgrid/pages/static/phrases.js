// What the game says, in its page's language.

import { $, pageOptions } from "./dom.js";

export const { lang } = document.documentElement;
const phrases = pageOptions().say;

/**
 * @param {string} name
 * @param {Record<string, string | number>} [blanks]
 */
export const say = (name, blanks = {}) =>
  phrases[name].replace(/{(\w+)}/g, (_, blank) => String(blanks[blank]));

/** @param {number} value */
export const count = (value) => value.toLocaleString(lang);

/** @param {number} seconds */
export const clockText = (seconds) =>
  `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/** @param {Reply.Match} match */
export const written = ({ word, entries }) => entries?.join("/") ?? word;
/** @type {(name: string, value: string) => string} */
export const labelled = (name, value) => `${say(name)}:\u00a0${value}`;

/** @type {(row: number, column: number) => string} */
export const placeName = (row, column) => say("cell", { row: row + 1, column: column + 1 });

/**
 * To a screen reader.
 * @param {string} text
 */
export function speak(text) {
  $("spoken").textContent = text;
}
