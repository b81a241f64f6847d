// One round: its words, its clock and its score. It is saved at every change.

import { stored } from "./storage.js";

export const letters = (word) => [...word.replace(/\p{M}/gu, "")].length;

// The clock goes on while the page is closed, so a reload neither gains time nor loses it.
export const secondsLeft = ({ endsAt }) => Math.max(0, ((endsAt ?? Infinity) - Date.now()) / 1000);
export const isOver = (record) => record.ended || secondsLeft(record) === 0;

export function localDate(moment = new Date()) {
  const parts = [moment.getFullYear(), moment.getMonth() + 1, moment.getDate()];
  return parts.map((part) => String(part).padStart(2, "0")).join("-");
}

const sameBoard = (a, b) => a.game === b.game && a.board === b.board;
const sameRound = (a, b) => sameBoard(a, b) && a.time === b.time;

// The rounds that a browser keeps under one key, the latest first.
export class Rounds {
  #key;
  #most;
  #unsaved = null; // for a browser that keeps nothing

  constructor(key, most = Infinity) {
    [this.#key, this.#most] = [key, most];
  }

  get all() {
    return this.#unsaved ?? stored("localStorage", this.#key) ?? [];
  }

  find(terms) {
    return this.all.find((each) => sameRound(each, terms));
  }

  save(record) {
    const others = this.all.filter((each) => !sameRound(each, record));
    this.#keep([record, ...others]);
  }

  append(records) {
    if (records.length) this.#keep([...this.all, ...records]);
  }

  #keep(records) {
    const all = records.slice(0, this.#most);
    this.#unsaved = stored("localStorage", this.#key, all) ? null : all;
  }
}

export class Round {
  #rounds;
  #terms;
  #folds;
  #entries = new Map();

  // `terms` are `{game, board, time}` and perhaps a `day`. `puzzle` is as /api/play gives it.
  // `folds` gives the tiles' spelling of each letter that the game writes otherwise, such as é.
  constructor(rounds, terms, puzzle, folds = {}) {
    [this.#rounds, this.#terms, this.puzzle, this.#folds] = [rounds, terms, puzzle, folds];
    this.required = new Set(puzzle.required);
    const words = [...puzzle.bonus, ...puzzle.required];
    for (const entry of words)
      for (const text of entry.entries ?? []) this.#entries.set(this.#capitals(text), entry);
    for (const entry of words) this.#entries.set(this.#capitals(entry.word), entry);
    for (const entry of words) this.#entries.set(entry.word, entry);
  }

  // It is read afresh each time, since another tab may be playing it too.
  get record() {
    // A board may be played again with another clock, but that is no fair contest.
    const isReplay = () => this.#rounds.all.some((each) => sameBoard(each, this.#terms));
    return (
      this.#rounds.find(this.#terms) ?? {
        ...this.#terms,
        words: [],
        started: false,
        ended: false,
        replay: isReplay(),
      }
    );
  }

  get time() {
    return this.#terms.time;
  }

  get over() {
    return isOver(this.record);
  }

  // In the order in which they were found. A round that has no routes paid each word's best.
  get found() {
    const { words, routes = {} } = this.record;
    return words
      .map((word) => this.lookUp(word))
      .filter(Boolean)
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

  // By a board's spelling or by the list's. Two words may have the same capitals, as ı and i do.
  lookUp(text) {
    const spellings = [text.normalize(), this.#capitals(text), this.onTiles(text)];
    return spellings.map((each) => this.#entries.get(each)).find(Boolean);
  }

  // Small letters as the tiles have them.
  onTiles(text) {
    return [...text.normalize()].map((letter) => this.#folds[letter] ?? letter).join("");
  }

  get isExhausted() {
    return this.found.length === this.puzzle.required.length + this.puzzle.bonus.length;
  }

  // Capitals have no final forms, and know that ß is ss.
  #capitals(text) {
    return text.normalize().toLocaleUpperCase(document.documentElement.lang);
  }

  // A word that is typed has no path of the player's own, so it takes its plainest.
  routeOf(entry, path) {
    const { board, worths, rates } = this.puzzle;
    if (!path) return entry.plainest ?? { points: entry.points, path: entry.path };
    const tiles = path.map(([row, column]) => worths[board[row][column]] ?? [0, 1]);
    const weight =
      tiles.reduce((sum, [value]) => sum + value, 0) *
      tiles.reduce((product, [, times]) => product * times, 1);
    const [points, hundredths] = rates[letters(entry.word)];
    return { points: points + Math.floor((weight * hundredths) / 100), path };
  }

  start() {
    if (this.record.started) return;
    // This round will show the answers of any other that is still open on its board.
    for (const other of this.#rounds.all)
      if (sameBoard(other, this.#terms) && !isOver(other))
        this.#rounds.save({ ...other, replay: true });
    this.#save({
      started: true,
      startedOn: localDate(),
      endsAt: this.time ? Date.now() + 1000 * this.time : null,
    });
  }

  // Gives what the word had earned before, or null if it is new. A better route raises it.
  add(entry, route) {
    const { words, routes, day, startedOn, onTheDay } = this.record;
    const before = this.found.find((each) => each.entry === entry)?.points ?? null;
    if (before !== null && route.points <= before) return before;
    const own = entry.plainest ? { [entry.word]: route } : {};
    this.#save({
      words: [...new Set([...words, entry.word])],
      routes: { ...routes, ...own },
      onTheDay: onTheDay || day >= (this.time ? startedOn : localDate()),
    });
    return before;
  }

  end() {
    this.#save({ ended: true });
  }

  // The counts are for lists of rounds, which have no puzzles at hand.
  #save(changes) {
    const record = { ...this.record, ...changes };
    const got = record.words.filter((word) => this.required.has(this.lookUp(word))).length;
    this.#rounds.save({ ...record, got, of: this.required.size });
  }
}
