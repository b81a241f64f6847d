// The visualizer. It draws traces that the server, or `wordgrid explain`, has recorded.

import { BoardView } from "./board.js";
import { entriesOf, NOTHING, wordsOf } from "./content.js";
import { offerLanguages } from "./controls.js";
import { $, fieldsOf, pageOptions, plural, present, save, unpack } from "./dom.js";
import {
  drawCosts,
  drawStack,
  drawWords,
  listCode,
  markLine,
  tell,
  textbookCalls,
} from "./panels.js";
import { Player } from "./player.js";
import { showProblem } from "./problem.js";
import { Question, Unfinished } from "./question.js";
import { Reader } from "./reader.js";
import { download, post } from "./server.js";
import { TrieView } from "./trie.js";

const SIGNS = {
  grow: "+",
  insert: "◎",
  enter: "→",
  reject: "✕",
  found: "✓",
  backtrack: "←",
  prune: "✂",
  done: "■",
};
const EVERY_DIRECTION = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];

/** @param {Reply.Step} step */
const isSearch = ({ kind }) => kind !== "grow" && kind !== "insert";

const form = $("question");
const fields = fieldsOf(form);
/**
 * Only an exported page has these.
 * @type {{traces?: Reply.Trace[], words?: string[], step?: number, beside?: string[]}}
 */
const {
  traces: recorded,
  words: savedWords = [],
  step: savedStep,
  beside = [],
} = $("recorded") ? await unpack($("recorded").textContent) : {};
const question = new Question(form, $("result"), {
  examples: [contentOf(recorded ? { ...recorded[0], words: savedWords } : pageOptions().example)],
  exampleAnswer() {
    if (recorded) return undefined;
    request = pageOptions().example;
    return pageOptions().example_reply;
  },
  draw: () => reader.draw(),
  ask,
  show: load,
});
const reader = new Reader(form, question);
// A case from LeetCode says which problem it is of.
reader.onRead = ({ one_word }) => {
  if (one_word !== null) fields.method.value = one_word ? "word" : "trie";
};
/** @type {Player<Reply.Step>} */
const player = new Player(draw, [
  {
    id: "skip-build",
    label: "Skip the build",
    key: "s",
    stopsAt: (step, at) => isSearch(step) && !isSearch(trace.steps[at - 1]),
  },
  { id: "next-found", label: "Next find", key: "f", stopsAt: ({ kind }) => kind === "found" },
  { id: "next-prune", label: "Next prune", key: "p", stopsAt: ({ kind }) => kind === "prune" },
]);
/** @type {Reply.Trace} */
let trace;
/**
 * The request behind the trace, for saving it as a page.
 * @type {object}
 */
let request;
/** @type {BoardView} */
let board;
/** @type {TrieView} */
let trie;

/**
 * @param {{board: Rows, words: string[]}} asked
 * @returns {Content}
 */
function contentOf({ board, words }) {
  return { ...NOTHING, board, entries: entriesOf(words) };
}

/**
 * Only the switches of an exported page can be changed.
 * @param {Reply.Trace} first
 */
function fixQuestion(first) {
  const { board, words, method, neighbours, pruning } = fields;
  board.readOnly = true;
  question.prepare = async () => {};
  for (const part of [present(words.parentElement), $("extras")]) part.hidden = true;
  const chosen = [
    first.one_word ? "word" : "trie",
    String(first.neighbours),
    first.prune ? "on" : "off",
  ];
  for (const radio of [...method, ...neighbours, ...pruning]) {
    radio.defaultChecked = chosen.includes(radio.value);
  }
}

/**
 * @param {Values} values
 * @param {AbortSignal} signal
 */
async function ask(values, signal) {
  const { method, neighbours, pruning, language } = values;
  const one_word = method === "word";
  const prune = pruning === "on";
  $("pruning").disabled = one_word;
  signal.addEventListener("abort", () => player.pause());
  if (recorded) {
    const matching = recorded.find(
      (each) =>
        each.one_word === one_word &&
        (one_word || each.prune === prune) &&
        each.neighbours === Number(neighbours),
    );
    return matching ?? recorded[0];
  }
  const directions = neighbours === "8" ? EVERY_DIRECTION : null;
  const words = wordsOf(question.content);
  if (!words.length) throw new Unfinished("Give the words to look for.");
  const { board } = question.content;
  request = { board, words, language: language || null, directions, one_word, prune };
  return post("api/explain", request, signal);
}

/** @param {Reply.Trace} trace */
const questionOf = ({ board, words }) => String([board, words[0]]).toLowerCase();

/**
 * Names a step in a way that holds across traces of one question.
 * @param {Reply.Step} step
 */
const placeOf = ({ kind, path, cell, text }) =>
  kind === "done" ? kind : `${kind} ${path} ${cell ?? text}`;

/**
 * Finds the step of `next` that is at the student's place, or the nearest before it.
 * @param {Reply.Trace} next
 */
function placeIn(next) {
  if (!trace || questionOf(trace) !== questionOf(next) || player.index === 0) return 0;
  // They are added in reverse, so that a place that recurs keeps its first step.
  const places = new Map(
    [...next.steps.entries()].reverse().map(([at, step]) => [placeOf(step), at]),
  );
  const past = trace.steps.slice(0, player.index + 1);
  const last = past.findLast((step) => places.has(placeOf(step)));
  return last ? (places.get(placeOf(last)) ?? 0) : 0;
}

/**
 * A link or an exported page may name the step, and counts from 1.
 * @param {Reply.Trace} next
 */
function startOf(next) {
  const isOpeningExport = next === recorded?.[0] && !trace;
  const step = question.view.step ?? (isOpeningExport ? savedStep : null);
  if (step) return (Math.trunc(Number(step)) || 1) - 1;
  return question.wasEdited ? placeIn(next) : 0;
}

/** @param {Reply.Trace} answer */
function load(answer) {
  const start = startOf(answer);
  trace = answer;
  $("stage").classList.toggle("dense", Math.max(trace.board.length, trace.board[0].length) > 6);
  board = new BoardView($("board"), trace.board, trace.looks);
  trie = new TrieView($("trie"), trace.one_word ? chainOf(trace.words[0]) : trace);
  $("notice").textContent = trace.notice ?? "";
  const isOneOfSeveral = trace.one_word && wordsOf(question.content).length > 1;
  $("first-only").textContent = isOneOfSeveral
    ? `Word Search I looks for one word, so it uses only the first: ${trace.words[0]}.`
    : "";
  $("trie-title").textContent = trace.one_word ? "The word" : "Trie";
  listCode(trace.code);
  drawCosts(trace);
  player.load(trace.steps, start);
}

/**
 * One word needs no trie, but drawing it as one shows what the count `done` stands for.
 * @param {string} word
 */
function chainOf(word) {
  const nodes = ["", ...word].map((letter, at) => ({ letter, parent: at ? at - 1 : null }));
  return { nodes, steps: [] };
}

/** @param {number} index */
function draw(index) {
  const step = trace.steps[index];
  const past = trace.steps.slice(0, index + 1);
  const isCut = trace.truncated && index === trace.steps.length - 1;
  const notice = isCut ? trace.notice : null;
  tell({ ...step, why: notice ?? step.why }, SIGNS[step.kind]);
  $("ending").hidden = step.kind !== "done";
  board.drawPath(
    step.path,
    step.cell && { cell: step.cell, kind: step.kind, sign: SIGNS[step.kind] },
  );
  $("marked").textContent = `${step.path.length} marked`;
  if (trace.one_word) {
    const spelled = step.path.map(([row, column]) => trace.board[row][column]).join("");
    trie.draw(index, { node: [...spelled].length });
  } else {
    trie.draw(index, step);
  }
  const shown = trie.partial ? ", shown in part" : "";
  $("nodes").textContent = trace.one_word ? "" : plural(trie.countAt(index), "node") + shown;
  markLine(step.line);
  drawStack(textbookCalls(trace, step, past.findLast(({ cell }) => cell)?.cell));
  const finds = past.filter(({ kind }) => kind === "found");
  const found = finds.flatMap(({ word }) => word ?? []);
  drawWords(trace.words, found);
  question.remember({ step: index + 1 });
}

$("copy-link").addEventListener("click", async () => {
  try {
    await navigator.clipboard.writeText(location.href);
    $("copy-link").textContent = "Copied";
    setTimeout(() => {
      $("copy-link").textContent = "Copy link";
    }, 1500);
  } catch {
    showProblem(
      "This browser does not let the page copy. The link is in its address bar.",
      $("copy-link"),
    );
  }
});
$("save-page").addEventListener("click", async () => {
  const { signal } = question;
  try {
    const page = await download("api/explain.html", { ...request, step: player.index + 1 }, signal);
    save(URL.createObjectURL(page), "trace.html");
  } catch (error) {
    if (!signal.aborted) question.report(/** @type {Failure} */ (error), $("save-page"));
  }
});
form.addEventListener("unanswered", (event) => {
  $("notice").textContent = /** @type {CustomEvent<string>} */ (event).detail;
});
addEventListener("resize", () => {
  if (trace) draw(player.index);
});
$("beside").textContent = beside.length
  ? `${beside.join(" ")} These are the textbook’s steps on that case.`
  : "";
if (recorded) fixQuestion(recorded[0]);
else offerLanguages(fields.language, pageOptions().languages);
question.start();
