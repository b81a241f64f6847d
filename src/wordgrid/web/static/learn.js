// The visualizer. It draws traces that the server, or `wordgrid explain`, has recorded.

import { BoardView } from "./board.js";
import { $, plural } from "./dom.js";
import { drawCosts, drawStack, drawWords, listCode, markLine } from "./panels.js";
import { Player } from "./player.js";
import { orSayWhy } from "./problem.js";
import { Question } from "./question.js";
import { Reader, offerLanguages } from "./reader.js";
import { get, post } from "./server.js";
import { TrieView } from "./trie.js";

const SIGNS = { grow: "+", insert: "◎", enter: "→", reject: "✕", found: "✓", backtrack: "←", prune: "✂", done: "■" };
const EVERY_DIRECTION = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];

const form = $("question");
const recorded = $("recorded") && (await unpack($("recorded").textContent));
const question = new Question(form, $("result"), ask, load);
const reader = new Reader(form, question);
const player = new Player(draw);
let trace, board, trie;

async function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

// An exported page holds its traces, and opens on the first.
function fixQuestion([first, ...others]) {
  const gap = first.board.flat().some((tile) => tile?.length > 1) ? " " : "";
  const { board, words, method, neighbours, pruning } = form.elements;
  board.defaultValue = first.board.map((row) => row.map((tile) => tile ?? ".").join(gap)).join("/");
  words.defaultValue = [first, ...others].find((each) => !each.one_word).words.join(", ");
  board.readOnly = words.readOnly = true;
  $("language").hidden = $("reading").hidden = true;
  const chosen = [first.one_word ? "word" : "trie", String(first.neighbours), first.prune ? "on" : "off"];
  for (const radio of [...method, ...neighbours, ...pruning]) radio.defaultChecked = chosen.includes(radio.value);
}

async function ask(values, signal) {
  const { board, method, neighbours, pruning } = values;
  const [one_word, prune] = [method === "word", pruning === "on"];
  $("pruning").disabled = one_word;
  signal.addEventListener("abort", () => player.pause());
  if (recorded) {
    return recorded.find((each) => each.one_word === one_word && (one_word || each.prune === prune)
      && each.neighbours === Number(neighbours)) ?? recorded[0];
  }
  const directions = neighbours === "8" ? EVERY_DIRECTION : null;
  const listed = await reader.show("orthogonal", signal);
  const body = { board, ...listed, rules: "orthogonal", directions, one_word, prune };
  return post("api/explain", body, signal);
}

function load(answer) {
  trace = answer;
  board = new BoardView($("board"), trace.board, trace.looks);
  trie = new TrieView($("trie"), trace.one_word ? chainOf(trace.words[0]) : trace);
  $("notice").textContent = trace.notice ?? "";
  $("trie-title").textContent = trace.one_word ? "The word" : "Trie";
  listCode(trace);
  drawCosts(trace);
  player.load(trace.steps, (Math.trunc(question.view.step) || 1) - 1);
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
  $("story").className = step.kind;
  $("kind").textContent = `${SIGNS[step.kind]} ${step.kind}`;
  $("what").textContent = step.text;
  $("why").textContent = cut ? trace.notice : step.why;
  board.drawPath(step.path, step.cell && { cell: step.cell, kind: step.kind, sign: SIGNS[step.kind] });
  $("marked").textContent = `${step.path.length} marked`;
  if (trace.one_word) {
    trie.draw(index, { node: step.path.flatMap(([row, column]) => [...trace.board[row][column]]).length });
  } else {
    trie.draw(index, step);
  }
  const shown = trie.partial ? ", shown in part" : "";
  $("nodes").textContent = trace.one_word ? "" : plural(trie.countAt(index), "node") + shown;
  markLine(step.line);
  drawStack(trace, step, past.findLast(({ cell }) => cell)?.cell);
  drawWords(trace, past.filter(({ kind }) => kind === "found").map(({ word }) => word));
  question.remember({ step: index + 1 });
}

addEventListener("resize", () => trace && draw(player.index));
if (recorded) fixQuestion(recorded);
else offerLanguages(form.elements.language, (await orSayWhy(get("api/options"))).languages);
question.start();
