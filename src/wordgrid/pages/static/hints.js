// A round's hints: how many words are left, of what lengths, and on which tiles.

import { $, html, present } from "./dom.js";
import { count, lang, say } from "./phrases.js";
import { letters } from "./round.js";
import { stored } from "./storage.js";

/** @typedef {import("./round.js").Round} Round */

const KEY = "wordgrid hints";

/** @returns {{timed?: boolean, untimed?: boolean}} */
const chosen = () => stored("localStorage", KEY) ?? {};

/** @param {Round} round */
const kindOf = (round) => (round.time ? "timed" : "untimed");

/**
 * A word's first letters, and a blank for each of the others.
 * @param {string} word
 */
function beginningOf(word) {
  const shown = word.match(/\P{M}\p{M}*/gu) ?? [];
  const known = shown.length > 3 ? 2 : 1;
  return shown.map((letter, at) => (at < known ? letter.toLocaleUpperCase(lang) : "_")).join(" ");
}

/** @param {Round} round */
function leftByLength({ puzzle, missed }) {
  const lengths = new Set(puzzle.required.map(({ word }) => letters(word)));
  const shortestFirst = [...lengths].sort((a, b) => a - b);
  return shortestFirst.map((length) => {
    const left = missed.filter(({ word }) => letters(word) === length).length;
    const name = html("span", {}, say("long", { n: count(length) }));
    const tally = html("b", {}, left ? count(left) : "✓");
    return html("li", { class: left ? "" : "done" }, name, " ", tally);
  });
}

export class Hints {
  #tracer;
  #areOn = false;
  /** @type {Round | null} */
  #round = null;

  /** @param {import("./tracing.js").Tracer} tracer */
  constructor(tracer) {
    this.#tracer = tracer;
    $("hints").addEventListener("click", () => {
      this.#areOn = !this.#areOn;
      stored("localStorage", KEY, { ...chosen(), [kindOf(present(this.#round))]: this.#areOn });
      this.draw();
    });
    $("peek").addEventListener("click", () => {
      present(this.#round).peek();
      this.draw();
    });
  }

  /**
   * Until the player has chosen, only a round with no clock has them on.
   * @param {Round} round
   */
  begin(round) {
    this.#round = round;
    this.#areOn = chosen()[kindOf(round)] ?? !round.time;
  }

  draw() {
    const round = present(this.#round);
    const areShown = this.#areOn && this.#tracer.enabled;
    const missed = areShown ? round.missed : [];
    $("hints").ariaPressed = String(this.#areOn);
    $("hinted").hidden = !areShown;
    $("left").replaceChildren(...(areShown ? leftByLength(round) : []));
    const { peeked = [] } = round.record;
    const begun = missed.filter(({ word }) => peeked.includes(word));
    $("beginnings").replaceChildren(...begun.map(({ word }) => html("li", {}, beginningOf(word))));
    $("peek").hidden = begun.length === missed.length;
    /** @param {number} at */
    const counts = (at) => [
      missed.filter(({ starts }) => starts?.includes(at)).length,
      missed.filter(({ uses }) => uses?.includes(at)).length,
    ];
    this.#tracer.hint(areShown ? counts : null, (starts, uses) => say("counts", { starts, uses }));
  }
}
