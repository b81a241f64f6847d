// The visualizer. It draws traces that the server, or `wordgrid explain`, has recorded.

import { BoardView } from "./board.js";
import { $, pageOptions, plural, save, unpack } from "./dom.js";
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
import { Question } from "./question.js";
import { Reader, offerLanguages } from "./reader.js";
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

const isSearch = ({ kind }) => kind !== "grow" && kind !== "insert";

const form = $("question");
const { traces: recorded, step: savedStep } = $("recorded")
  ? await unpack($("recorded").textContent)
  : {};
const question = new Question(form, $("result"), ask, load);
// A case from LeetCode says which problem it is of.
const reader = new Reader(form, question, ({ one_word }) => {
  if (one_word !== null) form.elements.method.value = one_word ? "word" : "trie";
});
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
let trace, request, board, trie;

// An exported page holds its traces, and opens on the first.
function fixQuestion([first, ...others]) {
  const gap = first.board.flat().some((tile) => tile?.length > 1) ? " " : "";
  const { board, words, method, neighbours, pruning } = form.elements;
  board.defaultValue = first.board.map((row) => row.map((tile) => tile ?? ".").join(gap)).join("/");
  words.defaultValue = [first, ...others].find((each) => !each.one_word).words.join(", ");
  board.readOnly = words.readOnly = true;
  $("language").hidden = $("reading").hidden = $("sharing").hidden = true;
  const chosen = [
    first.one_word ? "word" : "trie",
    String(first.neighbours),
    first.prune ? "on" : "off",
  ];
  for (const radio of [...method, ...neighbours, ...pruning])
    radio.defaultChecked = chosen.includes(radio.value);
}

async function ask(values, signal) {
  const { board, method, neighbours, pruning } = values;
  const [one_word, prune] = [method === "word", pruning === "on"];
  $("pruning").disabled = one_word;
  signal.addEventListener("abort", () => player.pause());
  if (recorded) {
    return (
      recorded.find(
        (each) =>
          each.one_word === one_word &&
          (one_word || each.prune === prune) &&
          each.neighbours === Number(neighbours),
      ) ?? recorded[0]
    );
  }
  const directions = neighbours === "8" ? EVERY_DIRECTION : null;
  const listed = await reader.show("orthogonal", signal);
  request = { board, ...listed, directions, one_word, prune };
  return post("api/explain", request, signal);
}

// The step of `next` that is at the student's place, or the nearest before it.
function placeIn(next) {
  const sameQuestion =
    trace &&
    String([trace.board, trace.words[0]]).toLowerCase() ===
      String([next.board, next.words[0]]).toLowerCase();
  if (!sameQuestion || player.index === 0) return 0;
  const place = ({ kind, path, cell, text }) =>
    kind === "done" ? kind : `${kind} ${path} ${cell ?? text}`;
  const places = new Map(next.steps.map((step, at) => [place(step), at]).reverse());
  const last = trace.steps.slice(0, player.index + 1).findLast((step) => places.has(place(step)));
  return last ? places.get(place(last)) : 0;
}

function load(answer) {
  const step = question.view.step ?? (answer === recorded?.[0] && !trace ? savedStep : null);
  const start = step ? (Math.trunc(step) || 1) - 1 : question.wasEdited ? placeIn(answer) : 0;
  trace = answer;
  $("stage").classList.toggle("dense", Math.max(trace.board.length, trace.board[0].length) > 6);
  board = new BoardView($("board"), trace.board, trace.looks);
  trie = new TrieView($("trie"), trace.one_word ? chainOf(trace.words[0]) : trace);
  $("notice").textContent = trace.notice ?? "";
  $("trie-title").textContent = trace.one_word ? "The word" : "Trie";
  listCode(trace.code);
  drawCosts(trace);
  player.load(trace.steps, start);
}

// One word needs no trie, but drawing it as one shows what the count `done` stands for.
function chainOf(word) {
  const nodes = ["", ...word].map((letter, at) => ({ letter, parent: at ? at - 1 : null }));
  return { nodes, steps: [] };
}

function draw(index) {
  const step = trace.steps[index];
  const past = trace.steps.slice(0, index + 1);
  const cut = trace.truncated && index === trace.steps.length - 1;
  tell({ ...step, why: cut ? trace.notice : step.why }, SIGNS[step.kind]);
  $("ending").hidden = step.kind !== "done";
  board.drawPath(
    step.path,
    step.cell && { cell: step.cell, kind: step.kind, sign: SIGNS[step.kind] },
  );
  $("marked").textContent = `${step.path.length} marked`;
  if (trace.one_word) {
    trie.draw(index, {
      node: step.path.flatMap(([row, column]) => [...trace.board[row][column]]).length,
    });
  } else {
    trie.draw(index, step);
  }
  const shown = trie.partial ? ", shown in part" : "";
  $("nodes").textContent = trace.one_word ? "" : plural(trie.countAt(index), "node") + shown;
  markLine(step.line);
  drawStack(textbookCalls(trace, step, past.findLast(({ cell }) => cell)?.cell));
  drawWords(
    trace.words,
    past.filter(({ kind }) => kind === "found").map(({ word }) => word),
  );
  question.remember({ step: index + 1 });
}

// After a click the arrows are for stepping. Whoever came to a switch by Tab keeps them for it.
form.addEventListener(
  "pointerup",
  ({ target }) => target.matches("[type=radio]") && setTimeout(() => target.blur()),
);
$("copy-link").addEventListener("click", async () => {
  try {
    await navigator.clipboard.writeText(location.href);
    $("copy-link").textContent = "Copied";
    setTimeout(() => ($("copy-link").textContent = "Copy link"), 1500);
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
    save(
      URL.createObjectURL(
        await download("api/explain.html", { ...request, step: player.index + 1 }, signal),
      ),
      "trace.html",
    );
  } catch (error) {
    if (!signal.aborted) question.report(error, $("save-page"));
  }
});
addEventListener("resize", () => trace && draw(player.index));
if (recorded) fixQuestion(recorded);
else offerLanguages(form.elements.language, pageOptions().languages);
question.start();
