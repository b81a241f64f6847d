// The solver page.

import { BoardView } from "./board.js";
import { isEmpty, NOTHING, wordsOf } from "./content.js";
import { offerLanguages } from "./controls.js";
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
  sentences,
  targetOf,
} from "./dom.js";
import { Photo } from "./photo.js";
import { Question, Unfinished } from "./question.js";
import { Reader } from "./reader.js";
import { post } from "./server.js";
import { TileEditor } from "./tiles.js";
import { length, WordList } from "./words.js";

/** @typedef {Reply.Solution & {listed: Reply.Match[]}} Answer */

const [OWN, FILE] = ["own", "file"];
const SIZES = [3, 4, 5, 6, 7, 8, 10, 12, 15, 20].map((side) => `${side}×${side}`);
const OTHER_SIZE = "Other…";
const MOST_NEAR_MISSES = 10;

const form = $("question");
const fields = fieldsOf(form);
const options = pageOptions();
const example = { ...NOTHING, board: options.example.board };
const exampleAnswer = () =>
  options.example_reply && { ...options.example_reply, listed: options.example_reply.words };
const question = new Question(form, $("result"), {
  examples: [example],
  exampleAnswer,
  draw,
  ask,
  show: load,
});
const reader = new Reader(form, question);
reader.wants = () => ({ clues: false, themes: false, rules: fields.rules.value || null });
reader.onRead = chooseOptionsFor;
const dictionary = new Dictionary(fields.dictionary, () => question.changed());
const editor = new TileEditor(edited, () => $("next").focus({ preventScroll: true }));
// Once a tile has been typed, it is no longer in doubt.
editor.onTyped = (at) => {
  const unsure = question.content.unsure.filter((each) => each !== at);
  question.content = { ...question.content, unsure };
};
const photo = new Photo(
  fields.language,
  (reading, unsure) => reader.takePicture(reading, unsure),
  (file) => reader.read({ expect: "board", file }),
);
const words = new WordList(choose, (match) => showMatch(match ?? chosenMatch()));
/** @type {Answer} */
let solution;
/** @type {BoardView} */
let board;
/** @type {string | null | undefined} */
let linkedWord;
/** @type {number[] | null | undefined} */
let sizeOfNewGame;
/** @type {Rows | null} */
let drawnBoard = null;
let wasStraight = false;

// With no game chosen, the server takes the one that the board and the words fit.
const gameName = () => fields.rules.value || (solution?.rules ?? "boggle");
/** @returns {Partial<Reply.Game>} */
const game = () => options.rules[gameName()] ?? {};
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
  photo.follow(rows, question.content.unsure);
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
  sizeOfNewGame = null;
  question.change({ ...question.content, board: rows.map((row) => [...row]) }, typing);
}

/**
 * A list is looked for, in the game that it fits. A board alone changes no list.
 * @param {Reply.Pasted} reading
 */
function chooseOptionsFor(reading) {
  const { rules, list, plain_q } = fields;
  /** @type {Partial<Reply.Game>} */
  const itsGame = options.rules[reading.game ?? ""] ?? {};
  if (reading.words || itsGame.straight) list.value = OWN;
  if (reading.words && reading.board) rules.value = "";
  if (reading.game && !(itsGame.values && game().values)) rules.value = reading.game;
  if (!("image" in reading)) return;
  // A picture shows a Qu as Qu, so its Q is just that.
  plain_q.checked = Boolean(reading.board?.flat().includes("q"));
  const isAGame = !reading.words && !itsGame.straight;
  if (isAGame && list.value === OWN && (itsGame.values || !wordsOf(question.content).length)) {
    list.value = "";
  }
  if (isAGame && !reading.game && game().straight && list.value !== OWN) rules.value = "";
}

function draw() {
  $("own").hidden = fields.list.value !== OWN;
  $("from-file").hidden = fields.list.value !== FILE;
  $("about").textContent = game().about ?? "";
  const fitted = options.rules[solution && !fields.rules.value ? solution.rules : "boggle"];
  fields.rules.options[0].text = `${fitted.title} (auto)`;
  editor.hasQu = Boolean(game().qu) && !fields.plain_q.checked;
  editor.hasBonuses = Boolean(game().bonuses);
  photo.expectsBonuses = editor.hasBonuses;
  wasStraight = Boolean(game().straight);
  reader.draw();
  const { board: rows } = question.content;
  if (rows && rows !== drawnBoard) drawTiles(rows);
  drawnBoard = rows;
}

/**
 * @param {Values} values
 * @param {AbortSignal} signal
 * @returns {Promise<Answer>}
 */
async function ask(values, signal) {
  const { rules, list, language, plain_q, fold_accents } = values;
  const rows = present(question.content.board);
  const own = wordsOf(question.content);
  draw();
  const empty = rows.flat().filter(isEmpty).length;
  if (empty) throw new Unfinished(`${plural(empty, "tile")} to go`);
  if ((list === OWN && !own.length) || (list === FILE && !values.dictionary)) {
    $("settings").open = true;
    throw new Unfinished(
      list === OWN ? "Now give the words to look for." : "Now choose the dictionary’s file.",
    );
  }
  const body = {
    board: rows,
    rules: rules || null,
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
  return solve(list === OWN ? { words: own, worksheet: true } : { words: list || null });
}

/** @param {Answer} answer */
function load(answer) {
  solution = answer;
  draw();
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
        $("whole-key").hidden = false;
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
  $("note").textContent = fields.list.value === OWN ? "" : sentences(solution.note); // the table shows a list
  $("hint").textContent = sentences(solution.hint);
  $("listless").hidden = !straight || fields.list.value === OWN;
  $("none-listed").hidden = fields.list.value !== OWN || solution.words.length > 0;
  $("points").hidden = Boolean(straight);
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
  words.show(solution.listed, {
    written,
    values,
    points: !straight,
    language: fields.language.value,
  });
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
  if (match && game().straight) say(written(match), false);
  else if (match) say(`${written(match)}: ${plural(match.points, "point")}`, false);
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
  draw();
  $("settings").open = true;
  fields.words.focus();
}

const chosenSize = () => $("size").value.split("×").map(Number);
const shownSize = () => [editor.rows.length, editor.rows[0].length];
/** @param {number[]} size */
function newBoard(size) {
  $("other-size").hidden = true;
  question.content = { ...question.content, unsure: [] };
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
$("use-dictionary").addEventListener("click", () => {
  fields.list.value = "";
  if (game().straight) fields.rules.value = "";
  question.changed();
});
// A whole board or worksheet that is pasted on a tile goes to the reader.
$("tiles").addEventListener("paste", (event) => {
  const text = present(event.clipboardData).getData("text");
  if (/^\p{L}*$/u.test(text.trim()) && [...text.trim()].length <= editor.rows.flat().length) return;
  event.preventDefault();
  reader.pasteBoard(text);
});
// A word search needs its own list, and the dictionary comes back with any other game.
fields.rules.addEventListener("input", () => {
  const { rules, list } = fields;
  const straight = Boolean(rules.value && game().straight);
  sizeOfNewGame = straight ? null : game().size?.split("x").map(Number);
  if (straight && list.value !== FILE) list.value = OWN;
  else if (rules.value && wasStraight && list.value === OWN) list.value = "";
});
form.addEventListener("opened", () => {
  linkedWord = question.view.word;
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
  new Option("", ""),
  ...Object.entries(options.rules).map(([name, { title }]) => new Option(title, name)),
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
// On a phone the answer comes first, and this opens with one tap.
$("settings").open = matchMedia("(min-width: 50.01rem) and (min-height: 32.01rem)").matches;
question.start();
