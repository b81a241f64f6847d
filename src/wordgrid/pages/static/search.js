// A word search to play on a screen. The puzzle is in the link, or else in this very file.

import { celebrate } from "./confetti.js";
import { $, html, pageOptions, svg, unpack } from "./dom.js";
import { HiddenWords, unpacked } from "./hidden.js";
import { Tracer } from "./tracing.js";

const SIDEWAYS = [
  [-1, 0],
  [0, -1],
  [0, 1],
  [1, 0],
];
const RIGHT_TO_LEFT = ["fa", "he"];
const COLOURS = 6;

/** @type {{tokens?: string[], phrases: Record<string, Record<string, string>>}} */
const { tokens = [], phrases } = $("recorded")
  ? await unpack($("recorded").textContent)
  : pageOptions();
const tracer = new Tracer(traced, claim, (row, column) =>
  say("cell", { row: row + 1, column: column + 1 }),
);
let said = phrases.en;
/** @type {HiddenWords} */
let puzzle;

/**
 * @param {string} name
 * @param {Record<string, number>} [blanks]
 */
const say = (name, blanks = {}) => said[name].replace(/{(\w+)}/g, (_, key) => String(blanks[key]));

/** @param {Path} path */
function traced(path) {
  tracer.draw(path);
  // A word that is tapped letter by letter ends by itself, and one of a single letter has no drag.
  const isWhole = puzzle.words.some((word) => String(word.path) === String(path));
  if (isWhole && tracer.isTapping && (puzzle.bends || path.length === 1)) take(path);
}

/** @param {Path} path */
function claim(path) {
  take(path);
  tracer.draw([]);
}

/** @param {Path} path */
function take(path) {
  const words = puzzle.claim(path);
  if (!words.length) return;
  draw();
  navigator.vibrate?.(15);
  const ending = puzzle.isComplete ? say("complete") : $("tally").textContent;
  $("spoken").textContent = `${words.map(({ entry }) => entry).join(", ")}. ${ending}`;
  if (!puzzle.isComplete) return;
  celebrate();
  $("ending").scrollIntoView({ block: "nearest", behavior: "smooth" });
}

/**
 * @param {HiddenWords["words"][0]} word
 * @param {number} at
 */
function itemFor({ entry, clue }, at) {
  const isFound = at in puzzle.found;
  const item = html("li", { dir: "auto", class: isFound ? `found colour-${at % COLOURS}` : "" });
  if (clue) item.append(`${clue} `, isFound ? html("b", {}, entry) : "");
  else item.append(html(isFound ? "s" : "span", {}, entry));
  return item;
}

function draw() {
  const { found, words, isComplete } = puzzle;
  const rings = Object.entries(found).map(([at, path]) => {
    const points = [path[0], ...path].map(([row, column]) => [column, row]).join(" ");
    return svg("polyline", { points, class: `colour-${Number(at) % COLOURS}` });
  });
  $("rings").replaceChildren(...rings);
  const items = words.map((word, at) => (word.isSecret && !(at in found) ? "" : itemFor(word, at)));
  $("list").replaceChildren(...items);
  $("tally").textContent = `${say("words")}: ${rings.length}/${words.length}`;
  $("ending").hidden = !isComplete;
  $("restart").hidden = !rings.length;
  tracer.enabled = !isComplete;
}

/** @param {import("./hidden.js").Packed} packed */
function lay({ title, language = "en", words, secrets = [], message, filler, note, bank }) {
  said = phrases[language] ?? phrases.en;
  const dir = RIGHT_TO_LEFT.includes(language) ? "rtl" : "ltr";
  Object.assign(document.documentElement, { lang: language, dir });
  document.title = $("title").textContent = title || say("title");
  const tiles = new Set(puzzle.rows.flat());
  const looks = Object.fromEntries(
    [...tiles].map((label) => [label, { label, value: null, bonus: "" }]),
  );
  tracer.lay(puzzle.rows, looks, puzzle.bends ? SIDEWAYS : []);
  tracer.isStraight = !puzzle.bends;
  $("rings").setAttribute("viewBox", $("trail").getAttribute("viewBox") ?? "");
  const remarks = [
    say("drag"),
    puzzle.bends && say("bends"),
    secrets.length && say("secret", { count: secrets.length }),
  ];
  $("how").textContent = remarks.filter(Boolean).join(" ");
  const answers = words.map(([entry]) => entry).sort(new Intl.Collator(language).compare);
  $("bank").textContent = bank ? `${say("word_bank")}: ${answers.join(" · ")}` : "";
  $("list").classList.toggle(
    "clues",
    puzzle.words.some(({ clue }) => clue),
  );
  $("well-done").textContent = say("complete");
  const spelled = say(filler ? "message_first" : "message");
  $("message").replaceChildren(...(message ? [`${spelled} `, html("b", {}, message)] : []));
  $("fact").textContent = note ?? "";
  $("restart").textContent = say("restart");
}

async function open() {
  const token = location.hash.slice(1) || tokens[0];
  try {
    const packed = await unpacked(token);
    puzzle = new HiddenWords(token, packed);
    lay(packed);
    draw();
    $("which").value = token;
    $("notice").textContent = "";
  } catch {
    $("notice").textContent = window.DecompressionStream
      ? "This link is cut off or damaged. Ask for it again."
      : "This browser is too old for the puzzle. Update it, or try another.";
  }
  $("puzzle").hidden = Boolean($("notice").textContent);
}

tracer.pathBetween = (from, to) => puzzle.pathBetween(from, to);
$("restart").addEventListener("click", () => {
  if (!puzzle.isComplete && !confirm(`${say("restart")}?`)) return;
  puzzle.found = {};
  draw();
});
$("which").addEventListener("change", () => {
  location.hash = $("which").value;
});
addEventListener("hashchange", open);
if (tokens.length > 1) {
  const puzzles = await Promise.all(tokens.map(unpacked));
  $("which").append(
    ...puzzles.map(({ title }, at) => new Option(`${at + 1}. ${title}`, tokens[at])),
  );
  $("which").hidden = false;
}
await open();
