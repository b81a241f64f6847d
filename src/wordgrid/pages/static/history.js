// What a daily site keeps for its player, under the site's own id.

import { Rounds } from "./round.js";
import { keysOf, stored } from "./storage.js";

const KEPT_BOARDS = 10;
// Sites once had no id, and kept their rounds under their folder's path.
const BY_PATH = "wordgrid site /";

/** @typedef {{day: string, answers: string}} KeptBoard */

export class History {
  #boardsKey;

  /** @param {string} id */
  constructor(id) {
    this.rounds = new Rounds(`wordgrid site ${id}`);
    this.#boardsKey = `wordgrid boards ${id}`;
  }

  /** @param {string | undefined} day */
  recordOf(day) {
    return this.rounds.all.find((record) => record.day === day);
  }

  /**
   * A round goes on with the board that it began on, though the maker may have replaced that since.
   * @param {string} day
   * @param {string} published
   */
  answersFor(day, published) {
    const others = this.#boards.filter((each) => each.day !== day);
    const answers = this.#begunAnswers(day) ?? published;
    stored("localStorage", this.#boardsKey, [{ day, answers }, ...others].slice(0, KEPT_BOARDS));
    return answers;
  }

  /** @returns {KeptBoard[]} */
  get #boards() {
    return stored("localStorage", this.#boardsKey) ?? [];
  }

  /** @param {string} day */
  #begunAnswers(day) {
    if (!this.recordOf(day)?.started) return undefined;
    return this.#boards.find((each) => each.day === day)?.answers;
  }

  /** @param {string} path */
  carryOverFrom(path) {
    this.#adopt(new Rounds(`wordgrid site ${path}`).all);
  }

  /**
   * A host such as itch.io gives each upload a new path, and has other people's sites too. So
   * rounds under another path are taken only if their words are on our board for that day. Gives
   * whether any were.
   * @param {(day: string | undefined) => Promise<Reply.Playable | null>} puzzleOf
   */
  async carryOverFromOtherPaths(puzzleOf) {
    const before = this.rounds.all.length;
    for (const key of keysOf("localStorage").filter((each) => each.startsWith(BY_PATH))) {
      const records = new Rounds(key).all;
      if (records.every(({ day }) => this.recordOf(day))) continue;
      const [fullest] = [...records].sort((a, b) => b.words.length - a.words.length);
      const puzzle = await puzzleOf(fullest.day);
      if (puzzle && wasPlayedOn(puzzle, fullest)) this.#adopt(records);
    }
    return this.rounds.all.length > before;
  }

  /** @param {RoundRecord[]} records */
  #adopt(records) {
    this.rounds.append(records.filter(({ day }) => !this.recordOf(day)));
  }
}

/**
 * @param {Reply.Playable} puzzle
 * @param {RoundRecord} record
 */
function wasPlayedOn({ required, bonus }, record) {
  const words = new Set([...required, ...bonus].map(({ word }) => word));
  return (
    record.of === required.length &&
    record.words.length > 0 &&
    record.words.every((word) => words.has(word))
  );
}
