// What a page is about: a board and a table of entries. These are values, which are never read
// again. A link holds them exactly.

const COLUMNS = /** @type {const} */ (["word", "clue", "theme"]);

/** @type {Content} */
export const NOTHING = {
  board: null,
  unsure: [],
  entries: [],
  details: {},
  leftOut: [],
  readTitle: "",
};

/**
 * A cell's text is one line, and a link parts the cells with tabs.
 * @param {string} text
 */
export const onOneLine = (text) => text.replace(/[\t\r\n]/g, " ");

/**
 * @param {string[]} words
 * @param {Record<string, string>} [clues]
 * @returns {Entry[]}
 */
export const entriesOf = (words, clues = {}, theme = "") =>
  words.map((word) => ({
    word: onOneLine(word),
    clue: Object.hasOwn(clues, word) ? onOneLine(clues[word]) : "",
    theme: onOneLine(theme),
  }));

/**
 * A row that has just been added has no word yet.
 * @param {Entry[]} entries
 */
export const filledIn = (entries) => entries.filter(({ word }) => word.trim());

/** @param {Content} content */
export const wordsOf = ({ entries }) => filledIn(entries).map(({ word }) => word.trim());

/**
 * The entries as a request gives them: a list for each theme.
 * @param {Content} content
 * @param {boolean} byTheme Without it, they are all one list.
 */
export function listsOf({ entries, details }, byTheme) {
  const groups = Map.groupBy(filledIn(entries), ({ theme }) => (byTheme ? theme : ""));
  return [...groups].map(([title, own]) => ({
    ...(byTheme && Object.hasOwn(details, title) && details[title]),
    title,
    words: own.map(({ word }) => word.trim()),
    clues: Object.fromEntries(
      own.filter(({ clue }) => clue.trim()).map(({ word, clue }) => [word.trim(), clue.trim()]),
    ),
  }));
}

/**
 * A tile with no letter is empty, even if it already has its bonus.
 * @param {string | null | undefined} tile
 */
export const isEmpty = (tile) => tile?.split(":")[0] === "";

/**
 * How a board's box shows it. One that is still being typed has no text.
 * @param {Rows | null} rows
 */
export function boardText(rows, withSlashes = false) {
  if (!rows || rows.flat().some(isEmpty)) return "";
  const isPacked = withSlashes && rows.flat().every((tile) => tile === null || tile.length === 1);
  const lines = rows.map((row) => row.map((tile) => tile ?? ".").join(isPacked ? "" : " "));
  return lines.length > 1 ? lines.join(withSlashes ? "/" : "\n") : `${lines[0]}/`;
}

/**
 * @param {Content} content
 * @returns {Values}
 */
export function linkFieldsOf({ board, unsure, entries, details, leftOut, readTitle }) {
  const rows = entries.map((entry) => COLUMNS.map((name) => entry[name]).join("\t"));
  const optional = {
    tiles: board?.map((row) => row.map((tile) => tile ?? ".").join(",")).join("/"),
    unsure: unsure.join(),
    details: Object.keys(details).length ? JSON.stringify(details) : "",
    left_out: leftOut.join("\n"),
    read_title: readTitle,
  };
  return {
    entries: rows.map((row) => row.replace(/\t+$/, "")).join("\n"),
    ...Object.fromEntries(Object.entries(optional).filter(([, value]) => value)),
  };
}

/**
 * A link that names no board or no words has the example's. Older links have text in their place,
 * under `board` and `words`, which is left for the reader.
 * @param {Values} link
 * @param {Content} example
 * @returns {Content}
 */
export function contentIn(link, example) {
  const board = boardIn(link) ?? example.board;
  const unsure = link.unsure?.match(/\d+/g)?.map(Number) ?? [];
  if (!("entries" in link || "words" in link)) return { ...example, board, unsure };
  const entries = linesOf(link.entries).map((line) => {
    const [word, clue = "", theme = ""] = line.split("\t");
    return { word, clue, theme };
  });
  const details = Object(parsed(link.details) ?? {});
  const readTitle = link.read_title ?? "";
  return { board, unsure, entries, details, leftOut: linesOf(link.left_out), readTitle };
}

/**
 * Version 2 had a board that was being typed as JSON, in `unfinished`.
 * @param {Values} link
 * @returns {Rows | null}
 */
function boardIn({ tiles, unfinished }) {
  const rows = tiles
    ? tiles.split("/").map((row) => row.split(",").map((tile) => (tile === "." ? null : tile)))
    : parsed(unfinished);
  /** @param {unknown} row */
  const isARow = (row) =>
    Array.isArray(row) && row.every((tile) => tile === null || typeof tile === "string");
  return Array.isArray(rows) && rows.length > 0 && rows.every(isARow) ? rows : null;
}

/** @param {string | undefined} text */
const linesOf = (text = "") => text.split("\n").filter(Boolean);

/**
 * A link may have been cut short.
 * @param {string | undefined} json
 */
function parsed(json = "") {
  try {
    return JSON.parse(json);
  } catch {
    return null;
  }
}
