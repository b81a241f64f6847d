// One round: its words, its clock and its score. It is saved at every change.

import { stored } from "./storage.js";

/** @typedef {Reply.Routed & {entry: Reply.PlayableWord}} Find A word, with its route. */

/** @param {string} word */
export const letters = (word) => [...word.replace(/\p{M}/gu, "")].length;

/**
 * The clock goes on while the page is closed, so a reload neither gains time nor loses it.
 * @param {RoundRecord} record
 */
export const secondsLeft = ({ endsAt }) => Math.max(0, ((endsAt ?? Infinity) - Date.now()) / 1000);

/** @param {RoundRecord} record */
export const isOver = (record) => record.ended || secondsLeft(record) === 0;

export function localDate(moment = new Date()) {
  const parts = [moment.getFullYear(), moment.getMonth() + 1, moment.getDate()];
  return parts.map((part) => String(part).padStart(2, "0")).join("-");
}

/** @type {(a: Terms, b: Terms) => boolean} */
const sameBoard = (a, b) => a.game === b.game && a.board === b.board;
/** @type {(a: Terms, b: Terms) => boolean} */
const sameRound = (a, b) => sameBoard(a, b) && a.time === b.time;

// The rounds that a browser keeps under one key, the latest first.
export class Rounds {
  #key;
  #most;
  /**
   * The rounds are held here if the browser refuses to keep them.
   * @type {RoundRecord[] | null}
   */
  #unsaved = null;

  /** @param {string} key */
  constructor(key, most = Infinity) {
    this.#key = key;
    this.#most = most;
  }

  /** @returns {RoundRecord[]} */
  get all() {
    return this.#unsaved ?? stored("localStorage", this.#key) ?? [];
  }

  /** @param {Terms} terms */
  find(terms) {
    return this.all.find((each) => sameRound(each, terms));
  }

  /** @param {RoundRecord} record */
  save(record) {
    const others = this.all.filter((each) => !sameRound(each, record));
    this.#keep([record, ...others]);
  }

  /** @param {RoundRecord[]} records */
  append(records) {
    if (records.length) this.#keep([...this.all, ...records]);
  }

  /** @param {RoundRecord[]} records */
  #keep(records) {
    const all = records.slice(0, this.#most);
    this.#unsaved = stored("localStorage", this.#key, all) ? null : all;
  }
}

export class Round {
  #rounds;
  #terms;
  #folds;
  /** @type {Map<string, Reply.PlayableWord>} */
  #entries = new Map();

  /**
   * @param {Rounds} rounds
   * @param {Terms} terms
   * @param {Reply.Playable} puzzle
   * @param {Record<string, string>} [folds] The tiles' spelling of each letter such as é.
   */
  constructor(rounds, terms, puzzle, folds = {}) {
    this.#rounds = rounds;
    this.#terms = terms;
    this.puzzle = puzzle;
    this.#folds = folds;
    this.required = new Set(puzzle.required);
    const words = [...puzzle.bonus, ...puzzle.required];
    // Where spellings collide, the later and more exact one wins.
    for (const entry of words) {
      for (const text of entry.entries ?? []) this.#entries.set(this.#capitals(text), entry);
    }
    for (const entry of words) this.#entries.set(this.#capitals(entry.word), entry);
    for (const entry of words) this.#entries.set(entry.word, entry);
  }

  /**
   * It is read afresh each time, since another tab may be playing it too.
   * @returns {RoundRecord}
   */
  get record() {
    const saved = this.#rounds.find(this.#terms);
    if (saved) return saved;
    // A board may be played again with another clock, but that is no fair contest.
    const replay = this.#rounds.all.some((each) => sameBoard(each, this.#terms));
    return { ...this.#terms, words: [], started: false, ended: false, replay };
  }

  get time() {
    return this.#terms.time;
  }

  get over() {
    return isOver(this.record);
  }

  /**
   * The words, in the order in which they were found. One with no saved route is paid its best.
   * @returns {Find[]}
   */
  get found() {
    const { words, routes = {} } = this.record;
    return words
      .map((word) => this.lookUp(word))
      .filter((entry) => entry !== undefined)
      .map((entry) => {
        const { points, path } = Object.hasOwn(routes, entry.word) ? routes[entry.word] : entry;
        return { entry, points, path };
      });
  }

  get score() {
    return this.found.reduce((sum, { points }) => sum + points, 0);
  }

  // The required words that have not been found, the best first.
  get missed() {
    const found = new Set(this.record.words);
    return this.puzzle.required
      .filter(({ word }) => !found.has(word))
      .sort((a, b) => b.points - a.points || letters(b.word) - letters(a.word));
  }

  // The missed words that are one tile from a found one.
  get nearMisses() {
    const found = new Set(this.record.words);
    return this.missed.filter(({ near = [] }) => near.some((word) => found.has(word)));
  }

  // Shows the beginning of one more word, and of the easiest first.
  peek() {
    const { peeked = [] } = this.record;
    const next = this.missed.findLast(({ word }) => !peeked.includes(word));
    this.start();
    if (next) this.#save({ peeked: [...peeked, next.word] });
  }

  /**
   * Finds a word by the board's spelling or by the list's. The exact text is tried first, since two
   * words may have the same capitals, as with ı and i.
   * @param {string} text
   */
  lookUp(text) {
    const spellings = [text.normalize(), this.#capitals(text), this.onTiles(text)];
    return spellings.map((each) => this.#entries.get(each)).find(Boolean);
  }

  /**
   * Respells small letters as the tiles have them.
   * @param {string} text
   */
  onTiles(text) {
    return [...text.normalize()].map((letter) => this.#folds[letter] ?? letter).join("");
  }

  get isExhausted() {
    return this.found.length === this.puzzle.required.length + this.puzzle.bonus.length;
  }

  /**
   * Capitals have no final forms, and know that ß is ss.
   * @param {string} text
   */
  #capitals(text) {
    return text.normalize().toLocaleUpperCase(document.documentElement.lang);
  }

  /**
   * A word that is typed has no path of the player's own, so it takes its plainest.
   * @param {Reply.PlayableWord} entry
   * @param {Path} [path]
   * @returns {Reply.Routed}
   */
  routeOf(entry, path) {
    const { board, worths, rates } = this.puzzle;
    if (!path) return entry.plainest ?? { points: entry.points, path: entry.path };
    const tiles = path.map(([row, column]) => worths[board[row][column] ?? ""] ?? [0, 1]);
    const values = tiles.reduce((sum, [value]) => sum + value, 0);
    const multiplier = tiles.reduce((product, [, times]) => product * times, 1);
    const weight = values * multiplier;
    const [points, hundredths] = rates[letters(entry.word)];
    return { points: points + Math.floor((weight * hundredths) / 100), path };
  }

  start() {
    if (this.record.started) return;
    // This round will show the answers of any other that is still open on its board.
    for (const other of this.#rounds.all) {
      const isOpen = sameBoard(other, this.#terms) && !isOver(other);
      if (isOpen) this.#rounds.save({ ...other, replay: true });
    }
    this.#save({
      started: true,
      startedOn: localDate(),
      endsAt: this.time ? Date.now() + 1000 * this.time : null,
    });
  }

  /**
   * Gives what the word had earned before, or null if it is new. A better route raises it.
   * @param {Reply.PlayableWord} entry
   * @param {Reply.Routed} route
   */
  add(entry, route) {
    const { words, routes, day, startedOn, onTheDay } = this.record;
    const before = this.found.find((each) => each.entry === entry)?.points ?? null;
    if (before !== null && route.points <= before) return before;
    // A round against a clock may run past midnight, so it counts for the day on which it began.
    const playedOn = this.time ? startedOn : localDate();
    const isInTime = day !== undefined && playedOn !== undefined && day >= playedOn;
    // A route needs saving only if the word's paths differ in their points.
    const own = entry.plainest ? { [entry.word]: route } : {};
    this.#save({
      words: [...new Set([...words, entry.word])],
      routes: { ...routes, ...own },
      onTheDay: onTheDay || isInTime,
    });
    return before;
  }

  end() {
    this.#save({ ended: true });
  }

  /**
   * The counts are for lists of rounds, which have no puzzles at hand.
   * @param {Partial<RoundRecord>} changes
   */
  #save(changes) {
    const record = { ...this.record, ...changes };
    const entries = record.words.map((word) => this.lookUp(word));
    const got = entries.filter((entry) => entry && this.required.has(entry)).length;
    this.#rounds.save({ ...record, got, of: this.required.size });
  }
}
