// The solver page.

import { BoardView } from "./board.js";
import { Dictionary } from "./dictionary.js";
import {
  $,
  all,
  controlOf,
  fieldsOf,
  html,
  number,
  pageOptions,
  plural,
  present,
  targetOf,
} from "./dom.js";
import { Photo } from "./photo.js";
import { Question, Unfinished } from "./question.js";
import { offerLanguages, Reader, sentences } from "./reader.js";
import { post } from "./server.js";
import { isEmpty, TileEditor } from "./tiles.js";
import { length, WordList } from "./words.js";

/** @typedef {Reply.Solution & {listed: Reply.Match[]}} Answer */

const [OWN, FILE] = ["own", "file"];
const SIZES = [3, 4, 5, 6, 7, 8, 10, 12, 15, 20].map((side) => `${side}×${side}`);
const OTHER_SIZE = "Other…";
const MOST_NEAR_MISSES = 10;

const form = $("question");
const fields = fieldsOf(form);
const options = pageOptions();
const question = new Question(form, $("result"), ask, load);
const reader = new Reader(form, question, pasted);
const dictionary = new Dictionary(fields.dictionary, () => question.changed());
const editor = new TileEditor(edited, () => $("next").focus({ preventScroll: true }));
const photo = new Photo(fields, pictured);
editor.onTyped = (at) => photo.confirm(at);
const words = new WordList(choose, (match) => showMatch(match ?? chosenMatch()));
/** @type {Answer} */
let solution;
/** @type {BoardView} */
let board;
/** @type {string | null | undefined} */
let linkedWord;
/** @type {number[] | null | undefined} */
let sizeOfNewGame;
/** @type {string | null} */
let listBeforeWordSearch = null;

/** @returns {Partial<Reply.Game>} */
const game = () => options.rules[fields.rules.value] ?? {};
/** @param {{word: string}} match */
const written = ({ word }) =>
  solution.written && Object.hasOwn(solution.written, word) ? solution.written[word] : word;
/** @param {Reply.Match} match */
const everyPath = ({ path, again = [] }) => [path, ...again];
// A word search shows all its words at once, and any other game its best.
const chosenMatch = () =>
  words.matches.find(({ word }) => word === question.view.word) ??
  (game().straight ? undefined : words.matches[0]);

/** @param {string} text */
function say(text, isNote = true) {
  Object.assign($("caption"), { textContent: text, className: isNote ? "note" : "" });
}

/**
 * With no `looks` from the server yet, a tile is drawn as it was typed.
 * @param {Rows} rows
 * @param {Record<string, Reply.Look>} [looks]
 */
function drawTiles(rows, looks = {}) {
  /** @param {string} tile */
  const typed = (tile) => ({
    label: tile
      .split(/[:=]/)[0]
      .replace(/^q$/i, editor.hasQu ? "qu" : "q")
      .replace(/^./u, (first) => first.toUpperCase()),
    value: null,
    bonus: tile.split(":")[1] ?? "",
  });
  const named = rows.map((row) => row.map((tile) => (tile === null ? null : tile || " ")));
  const allLooks = Object.fromEntries(
    named
      .flat()
      .filter((tile) => tile !== null)
      .map((tile) => [tile, Object.hasOwn(looks, tile) ? looks[tile] : typed(tile)]),
  );
  board = new BoardView($("board"), named, allLooks);
  editor.show(rows);
  photo.follow(rows);
  const size = `${rows.length}×${rows[0].length}`;
  $("size").replaceChildren(
    ...[...new Set([...SIZES, size, OTHER_SIZE])].map(
      (each) => new Option(each, each, each === size, each === size),
    ),
  );
  $("through").hidden = rows.flat().some(isEmpty);
  $("picture").classList.toggle("large", rows.length > 6);
  $("picture").classList.toggle("unfinished", rows.flat().some(isEmpty));
  for (const tool of all($("tools"), "[aria-label]"))
    tool.hidden = !game().values && !rows.flat().some((tile) => tile?.includes(":"));
  $("board").classList.toggle("plain", Boolean(game().straight) && !rows.flat().some(isEmpty));
}

/** @param {Rows} rows */
function edited(rows, typing = true) {
  const unfinished = rows.flat().some(isEmpty);
  const spaced = rows.map((row) => row.map((tile) => tile ?? ".").join(" ")).join("\n");
  fields.unfinished.value = unfinished ? JSON.stringify(rows) : "";
  // JSON leaves the reader nothing to guess, where a row of long tiles could be taken for words.
  const guessable =
    rows.length < 2 ||
    rows[0].length < 2 ||
    rows.flat().some((tile) => /^\p{L}{3}/u.test(tile ?? ""));
  fields.board.value = unfinished ? "" : guessable ? JSON.stringify(rows) : spaced;
  drawTiles(rows);
  sizeOfNewGame = null;
  question.changed(typing);
}

/**
 * A worksheet brings its own game and list. The link remembers what they replaced.
 * @param {Reply.Pasted | Reply.Pictured} reading
 */
function takeWorksheet({ game: itsGame, lacks_accents }) {
  const { rules, list, fold_accents, replaced } = fields;
  replaced.value ||= JSON.stringify(
    game().straight
      ? ["boggle", "", false]
      : [rules.value, list.value === OWN ? "" : list.value, fold_accents.checked],
  );
  [rules.value, list.value, fold_accents.checked] = [itsGame ?? rules.value, OWN, lacks_accents];
  listBeforeWordSearch = "";
}

// A new board is no part of the last worksheet.
function leaveWorksheet() {
  if (!fields.replaced.value) return;
  try {
    [fields.rules.value, fields.list.value, fields.fold_accents.checked] = JSON.parse(
      fields.replaced.value,
    );
  } catch {
    fields.list.value = ""; // the link was mangled
  }
  fields.words.value = fields.replaced.value = "";
  listBeforeWordSearch = null;
  reader.forget();
}

/**
 * @param {Reply.Pasted} reading
 * @param {HTMLTextAreaElement} box
 */
function pasted(reading, box) {
  if (reading.board && reading.words) takeWorksheet(reading);
  else if (reading.board) leaveWorksheet();
  else if (box === fields.board || fields.list.value === OWN)
    [fields.list.value, fields.replaced.value] = [OWN, ""];
  if (reading.board && !reading.words && reading.game) fields.rules.value = reading.game;
}

/**
 * A picture with no list keeps the one that the user gave. Failing that, its game is the nearest to
 * the chosen one.
 * @param {Reply.Pictured} reading
 */
function pictured(reading) {
  const { rules, list, words: own } = fields;
  /** @type {Partial<Reply.Game>} */
  const itsGame = options.rules[reading.game ?? ""] ?? {};
  leaveWorksheet();
  // A picture shows a Qu as Qu, so its Q is just that.
  fields.plain_q.checked = reading.board.flat().includes("q");
  if (reading.words) {
    takeWorksheet(reading);
    own.value = reading.words_text ?? "";
    reader.forget();
  } else if (itsGame.straight) {
    if (!game().straight && list.value !== OWN)
      [listBeforeWordSearch, rules.value] = [list.value, present(reading.game)];
    list.value = OWN;
  } else if (itsGame.values || list.value !== OWN || !own.value.trim()) {
    if (game().straight || (itsGame.values && !game().values))
      rules.value = reading.game ?? "boggle";
    if (list.value === OWN) list.value = "";
    listBeforeWordSearch = null;
  }
  showForm();
  edited(reading.board, false);
}

function showForm() {
  $("own").hidden = fields.list.value !== OWN;
  $("from-file").hidden = fields.list.value !== FILE;
  $("about").textContent = game().about ?? "";
  editor.hasQu = Boolean(game().qu) && !fields.plain_q.checked;
  editor.hasBonuses = photo.expectsBonuses = Boolean(game().bonuses);
}

function unfinishedRows() {
  try {
    /** @type {Rows} */
    const rows = JSON.parse(fields.unfinished.value);
    return rows.flat().some(isEmpty) && rows.flat().length <= 2500 ? rows : null;
  } catch {
    return null;
  }
}

/**
 * @param {Values} values
 * @param {AbortSignal} signal
 * @returns {Promise<Answer>}
 */
async function ask(values, signal) {
  const { rules, list, language, plain_q, fold_accents } = values;
  showForm();
  if (!values.words.trim()) reader.forget();
  const needsList = (list === OWN && !values.words.trim()) || (list === FILE && !values.dictionary);
  form.classList.toggle(
    "listing",
    needsList ||
      (form.classList.contains("listing") && $("settings").contains(document.activeElement)),
  );
  const rows = !values.board.trim() && unfinishedRows();
  if (rows) {
    drawTiles(rows);
    throw new Unfinished(`${plural(rows.flat().filter(isEmpty).length, "tile")} to go`);
  }
  if (needsList)
    throw new Unfinished(
      list === OWN ? "Now give the words to look for." : "Now choose the dictionary’s file.",
    );
  const body = {
    board: values.board,
    rules,
    looks: true,
    plain_q: plain_q === "on",
    fold_accents: fold_accents === "on",
    language: language || null,
  };
  /** @param {object} source */
  const solve = async (source) => {
    const whole = await post("api/solve", { ...body, ...source }, signal);
    // A word may have several paths, and only the solver knows whether one of them uses the tile.
    const through = question.view.cell?.split(",").map(Number);
    return {
      ...whole,
      listed: (through ? await post("api/solve", { ...body, ...source, through }, signal) : whole)
        .words,
    };
  };
  if (list === FILE) return dictionary.use(language, (name) => solve({ words: name }));
  return solve(list === OWN ? await reader.show(rules, signal) : { words: list || null });
}

/** @param {Answer} answer */
function load(answer) {
  solution = answer;
  const { straight, values } = game();
  drawTiles(solution.board, solution.looks);
  const longest = solution.words.reduce(
    (best, match) => (length(match) > length(best) ? match : best),
    { word: "" },
  );
  $("count").textContent = number(solution.words.length);
  $("score").textContent = number(solution.score);
  $("longest").textContent = written(longest) || "–";
  $("missing").textContent = solution.missing?.length
    ? `Not found: ${solution.missing.join(", ")}`
    : "";
  $("near").replaceChildren(
    ...(solution.near ?? []).slice(0, MOST_NEAR_MISSES).map(({ entry, spelled, path }) => {
      const button = html(
        "button",
        { type: "button" },
        `${entry} is nearly ${spelled.toUpperCase()}`,
      );
      button.addEventListener("click", () => {
        board.drawPath(path);
        photo.draw([path]);
        say(`${spelled.toUpperCase()}: one letter from ${entry}`);
      });
      return button;
    }),
  );
  const twice = solution.words.filter(({ again }) => again).map(written);
  $("twice").textContent = twice.length ? `Hidden more than once: ${twice.join(", ")}` : "";
  $("leftover").textContent =
    solution.missing && solution.leftover
      ? `Leftover letters: ${solution.leftover.toUpperCase()}`
      : "";
  $("note").textContent = fields.list.value === OWN ? "" : sentences(solution.note); // the reader has said it of a list
  $("hint").textContent = sentences(solution.hint);
  $("listless").hidden = !straight || fields.list.value === OWN;
  $("filter").hidden = !question.view.cell;
  $("filter-text").textContent = `${plural(solution.listed.length, "word")} can use this tile`;
  $("rare").hidden = !solution.listed.some(({ rare }) => rare);
  [...$("tiles").children].forEach((tile, at) => {
    const width = solution.board[0].length;
    tile.classList.toggle(
      "through",
      String([Math.floor(at / width), at % width]) === question.view.cell,
    );
  });
  words.show(solution.listed, { written, values, language: fields.language.value });
  board.drawKey(straight && $("listless").hidden ? solution.listed.flatMap(everyPath) : []);
  const button = words.press(chosenMatch());
  showMatch(chosenMatch());
  if (linkedWord && linkedWord === question.view.word) button?.scrollIntoView({ block: "nearest" });
  linkedWord = null;
}

/** @param {Reply.Match | undefined} match */
function showMatch(match) {
  if ($("result").inert) return;
  board.drawPath(match?.path ?? []);
  if (match && !game().straight) photo.drawInOrder(match.path);
  else
    photo.draw((match ? [match] : $("listless").hidden ? solution.listed : []).flatMap(everyPath));
  $("whole-key").hidden = !(game().straight && chosenMatch());
  if (match) say(`${written(match)}: ${plural(match.points, "point")}`, false);
  else if (!words.matches.length)
    say(solution.hint ? "No words: the list is in another script." : "No words here.");
  else
    say(
      `${number(words.matches.length)} found. ${$("missing").textContent || "Pick one to see it alone."}`,
    );
}

/**
 * With no `match`, a word search shows its whole key again.
 * @param {Reply.Match | undefined} match
 */
function choose(match) {
  question.remember({ word: match?.word ?? null });
  words.press(match);
  showMatch(match);
}

/** @param {number} by */
function step(by) {
  const chosen = chosenMatch();
  const next = words.matches[(chosen ? words.matches.indexOf(chosen) : -1) + by];
  if (next && !$("result").inert) choose(next);
}

/** @param {string | null} cell */
async function filterBy(cell) {
  question.view = { cell: cell === question.view.cell ? null : cell };
  await question.refresh();
  question.remember({});
}

function askForList() {
  fields.list.value = OWN;
  question.changed();
  fields.words.focus();
}

const chosenSize = () => $("size").value.split("×").map(Number);
const shownSize = () => [editor.rows.length, editor.rows[0].length];
/** @param {number[]} size */
function newBoard(size) {
  $("other-size").hidden = true;
  fields.unsure.value = "";
  leaveWorksheet();
  editor.clear(size[0], size[1]);
}
$("clear").addEventListener("click", () => newBoard(sizeOfNewGame ?? shownSize()));
$("size").addEventListener("change", () => {
  $("other-size").hidden = $("size").value !== OTHER_SIZE;
  if ($("other-size").hidden) return newBoard(chosenSize());
  [$("height").value, $("width").value] = shownSize().map(String);
  return $("height").select();
});
$("take-size").addEventListener("click", () => {
  const sides = [$("height"), $("width")];
  if (sides.every((side) => side.reportValidity()))
    newBoard(sides.map((side) => side.valueAsNumber));
});
$("other-size").addEventListener(
  "keydown",
  (event) => event.key === "Enter" && controlOf(event).type === "number" && $("take-size").click(),
);
$("whole-key").addEventListener("click", () => {
  choose(undefined);
  $("next").focus({ preventScroll: true });
});
$("next").addEventListener("keydown", (event) => {
  if (event.key !== "Backspace") return;
  event.preventDefault();
  editor.erase();
});
$("next").addEventListener("click", () => step(1));
$("previous").addEventListener("click", () => step(-1));
addEventListener("keydown", (event) => {
  const by = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
  if (
    by &&
    !event.altKey &&
    !event.metaKey &&
    !targetOf(event).closest("input, textarea, select, #words")
  )
    step(by);
});
$("through").addEventListener("click", () => {
  filterBy(String(editor.cell));
  $("tools").hidden = true;
  $("next").focus({ preventScroll: true });
});
$("show-all").addEventListener("click", () => filterBy(null));
$("give-list").addEventListener("click", askForList);
// A whole board or worksheet that is pasted on a tile goes to the reader.
$("tiles").addEventListener("paste", (event) => {
  const text = present(event.clipboardData).getData("text");
  if (/^\p{L}*$/u.test(text.trim()) && [...text.trim()].length <= editor.rows.flat().length) return;
  event.preventDefault();
  fields.board.value = text;
  fields.board.dispatchEvent(
    new InputEvent("input", { bubbles: true, inputType: "insertFromPaste" }),
  );
});
fields.board.addEventListener("input", () => (fields.unfinished.value = fields.unsure.value = ""));
// A list that the user has worked on is their own, and outlives its worksheet.
fields.words.addEventListener("input", () => (fields.replaced.value = ""));
fields.rules.addEventListener("input", () => {
  const { list, words: own } = fields;
  sizeOfNewGame = game().straight ? null : game().size?.split("x").map(Number);
  if (game().straight && ![OWN, FILE].includes(list.value))
    [listBeforeWordSearch, list.value] = [list.value, OWN];
  else if (
    !game().straight &&
    list.value === OWN &&
    (listBeforeWordSearch !== null || !own.value.trim())
  ) {
    [list.value, listBeforeWordSearch] = [listBeforeWordSearch ?? "", null];
  }
});
form.addEventListener("opened", () => {
  linkedWord = question.view.word;
  showForm();
});
form.addEventListener("unanswered", (event) => {
  const { detail } = /** @type {CustomEvent<string>} */ (event);
  board.drawPath([]);
  board.drawKey([]);
  photo.draw([]);
  $("whole-key").hidden = true;
  say(detail.replace(/^./, (first) => first.toUpperCase()));
});
new ResizeObserver(() =>
  document.documentElement.style.setProperty("--covered", `${$("picture").offsetHeight + 8}px`),
).observe($("picture"));

fields.rules.append(
  ...Object.entries(options.rules).map(
    ([name, { title }]) => new Option(title, name, name === "boggle"),
  ),
);
fields.list.append(
  new Option(options.default_list, ""),
  // A link from another server may name this one's default.
  ...options.lists.map((name) =>
    Object.assign(new Option(name), { hidden: name === options.default_list }),
  ),
  new Option("my own words", OWN),
  new Option("a dictionary from a file", FILE),
);
offerLanguages(fields.language, options.languages);
drawTiles(Array.from({ length: 4 }, () => Array(4).fill("")));
question.start();
