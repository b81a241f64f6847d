// One round: its words, its clock and its score. It is saved at every change, under its board.

import { stored } from "./link.js";

const KEY = "wordgrid rounds";
const MOST_KEPT = 40;

const saved = () => stored("localStorage", KEY) ?? [];
const sameTerms = (a, b) => a.game === b.game && a.board === b.board;

// The latest round that was left before its end, if there is one.
export const unfinishedTerms = () => saved().find(({ ended, endsAt }) => !ended && (endsAt ?? Infinity) > Date.now());

export class Round {
  #record;

  // `terms` are `{game, board, time}`, and `solution` is the server's answer for that board.
  constructor(terms, solution) {
    this.solution = solution;
    this.matches = new Map(solution.words.map((match) => [match.word, match]));
    this.#record = saved().find((each) => sameTerms(each, terms)) ?? { ...terms, words: [], started: false, ended: false };
  }

  // That of the first time that this board was played.
  get time() {
    return this.#record.time;
  }

  get started() {
    return this.#record.started;
  }

  // The clock goes on while the page is closed, so a reload neither gains time nor loses it.
  get secondsLeft() {
    return Math.max(0, ((this.#record.endsAt ?? Infinity) - Date.now()) / 1000);
  }

  get over() {
    return this.#record.ended || this.secondsLeft === 0;
  }

  get found() {
    return this.#record.words.map((word) => this.matches.get(word)).filter(Boolean);
  }

  get score() {
    return this.found.reduce((sum, { points }) => sum + points, 0);
  }

  get common() {
    return this.solution.words.filter(({ rare }) => !rare);
  }

  get missed() {
    const best = (a, b) => b.points - a.points || b.word.length - a.word.length;
    return this.common.filter(({ word }) => !this.#record.words.includes(word)).sort(best);
  }

  start() {
    const { time } = this.#record;
    this.#save({ started: true, endsAt: time ? Date.now() + 1000 * time : null });
  }

  // Whether the word is new.
  add(word) {
    this.#save({});
    const isNew = !this.#record.words.includes(word);
    if (isNew) this.#save({ words: [...this.#record.words, word] });
    return isNew;
  }

  end() {
    this.#save({ ended: true });
  }

  // Another tab may have added words too.
  #save(changes) {
    const { words } = Object.assign(this.#record, changes);
    this.#record.words = [...new Set([...(saved().find((each) => sameTerms(each, this.#record))?.words ?? []), ...words])];
    const others = saved().filter((each) => !sameTerms(each, this.#record));
    stored("localStorage", KEY, [this.#record, ...others].slice(0, MOST_KEPT));
  }
}
