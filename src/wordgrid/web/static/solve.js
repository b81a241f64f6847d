// The solver page.

import { BoardView } from "./board.js";
import { $, html, number, plural } from "./dom.js";
import { Question } from "./question.js";
import { Reader, offerLanguages } from "./reader.js";
import { post, serverOptions } from "./server.js";

const OWN = "own";
const WORDS_AT_A_TIME = 300;
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

const form = $("question");
const options = serverOptions();
const question = new Question(form, $("result"), ask, load);
const reader = new Reader(form, question, () => (form.elements.list.value = OWN));
const wordOf = new WeakMap(); // from a button to its match
let solution, board, straight, values;

const written = ({ word }) => (Object.hasOwn(solution.written ?? {}, word) ? solution.written[word] : word);
const length = ({ word }) => [...word.replace(/\p{M}/gu, "")].length;
const chosenMatch = () => solution.listed.find(({ word }) => word === question.view.word);

async function ask(values, signal) {
  const { board, rules, list, language, plain_q, fold_accents } = values;
  $("own").hidden = list !== OWN;
  const source = list === OWN ? await reader.show(rules, signal) : { words: list || null, language: language || null };
  const letters = { plain_q: plain_q === "on", fold_accents: fold_accents === "on" };
  const body = { board, rules, looks: true, ...source, ...letters };
  const solve = (more) => post("api/solve", { ...body, ...more }, signal);
  const whole = await solve({});
  // A word may have several paths, and only the solver knows whether one of them uses the tile.
  const through = question.view.cell?.split(",").map(Number);
  return { ...whole, listed: through ? (await solve({ through })).words : whole.words };
}

function load(answer) {
  solution = answer;
  ({ straight, values } = options.rules[solution.rules]);
  board = new BoardView($("board"), solution.board, solution.looks);
  $("board").classList.toggle("plain", straight);
  for (const [face, [row, column]] of board.faces) {
    face.role = "button";
    face.ariaLabel = `${solution.board[row][column]}, row ${row + 1}, column ${column + 1}`;
    face.tabIndex = -1;
  }
  board.faces.keys().next().value?.setAttribute("tabindex", 0);
  const longest = solution.words.reduce((best, match) => (length(match) > length(best) ? match : best), { word: "" });
  $("count").textContent = number(solution.words.length);
  $("score").textContent = number(solution.score);
  $("longest").textContent = written(longest) || "–";
  $("missing").textContent = solution.missing?.length ? `Not found: ${solution.missing.join(", ")}` : "";
  listWords();
}

function listWords() {
  const { cell } = question.view;
  const { compare } = new Intl.Collator(form.elements.language.value || "en");
  const matches = solution.listed.toSorted((a, b) => b.points - a.points || compare(written(a), written(b)));
  for (const [face, at] of board.faces) face.ariaPressed = String(at) === cell;
  $("filter").hidden = !cell;
  $("filter-text").textContent = `${plural(matches.length, "word")} can use this tile`;
  // Where tiles have values, length says little, so there is one list with the best first.
  const groups = [...Map.groupBy(matches, values ? () => 0 : length)].sort(([a], [b]) => b - a);
  $("rare").hidden = !matches.some(({ rare }) => rare);
  $("words").replaceChildren(...groups.flatMap(([letters, group]) => {
    const each = `, ${plural(group[0].points, "point")}${group.length > 1 ? " each" : ""}`;
    const summary = plural(group.length, "word") + (values ? "" : each);
    const list = html("div", { class: "chips" });
    fill(list, group);
    return [html("h3", {}, values ? "Best first" : plural(letters, "letter"), html("span", {}, summary)), list];
  }));
  board.drawKey(straight ? matches.map(({ path }) => path) : []);
  showMatch(chosenMatch());
}

function fill(list, matches) {
  list.append(...matches.slice(0, WORDS_AT_A_TIME).map((match) => {
    const button = html("button", { type: "button", "aria-pressed": match.word === question.view.word }, written(match));
    if (values) button.append(html("small", {}, number(match.points)));
    if (match.rare) Object.assign(button, { className: "rare", title: "rare" });
    wordOf.set(button, match);
    return button;
  }));
  const rest = matches.slice(WORDS_AT_A_TIME);
  if (!rest.length) return;
  const more = html("button", { type: "button", class: "more" }, `${number(rest.length)} more…`);
  more.addEventListener("click", () => {
    fill(list, rest);
    more.nextSibling.focus();
    more.remove();
  });
  list.append(more);
}

function showMatch(match) {
  board.drawPath(match?.path ?? []);
  $("caption").className = match ? "" : "note";
  $("caption").textContent = match
    ? `${written(match)}: ${plural(match.points, "point")}`
    : "Pick a word to see its path, or a tile to filter the words.";
}

async function filterBy(cell) {
  question.view.cell = cell === question.view.cell ? null : cell;
  await question.refresh();
  question.remember({});
  [...board.faces].find(([, at]) => String(at) === cell)?.[0].focus({ preventScroll: true });
}

for (const event of ["pointerover", "focusin"]) {
  $("words").addEventListener(event, ({ target }) => wordOf.has(target) && showMatch(wordOf.get(target)));
}
$("words").addEventListener("pointerleave", () => showMatch(chosenMatch()));
$("words").addEventListener("click", ({ target }) => {
  if (!wordOf.has(target)) return;
  const wasChosen = target.ariaPressed === "true";
  $("words").querySelector("[aria-pressed=true]")?.setAttribute("aria-pressed", false);
  target.ariaPressed = !wasChosen;
  question.remember({ word: wasChosen ? null : wordOf.get(target).word });
  showMatch(chosenMatch());
});
$("board").addEventListener("click", ({ target }) => board.faces.has(target) && filterBy(String(board.faces.get(target))));
$("board").addEventListener("keydown", (event) => {
  const [row, column] = board.faces.get(event.target);
  if (event.key === "Enter" || event.key === " ") filterBy(String([row, column]));
  else if (event.key in ARROWS) {
    // The nearest tile that way, over any holes. In reading order, that is the first or the last.
    const [down, right] = ARROWS[event.key];
    const beyond = [...board.faces].filter(([, [r, c]]) => Math.sign(r - row) === down && Math.sign(c - column) === right);
    beyond.at(down + right > 0 ? 0 : -1)?.[0].focus();
  } else return;
  event.preventDefault();
});
$("show-all").addEventListener("click", () => filterBy(null));

form.elements.rules.append(...Object.keys(options.rules).map((name) => new Option(name, name, name === "boggle")));
form.elements.list.append(
  new Option(options.default_list, ""),
  ...options.lists.filter((name) => name !== options.default_list).map((name) => new Option(name)),
  new Option("my own words", OWN),
);
offerLanguages(form.elements.language, options.languages);
question.start();
