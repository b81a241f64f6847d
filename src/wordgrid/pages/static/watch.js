// A run of the learner's own code, as `wordgrid explain --code` or the workbench recorded it.

import { blamedLines, blameView } from "./blame.js";
import { BoardView } from "./board.js";
import { $, html, present, unpack } from "./dom.js";
import { drawStack, drawWords, listCode, markLine, tell } from "./panels.js";
import { Player } from "./player.js";

/** @type {Record<string, string>} */
const SIGNS = {
  line: "·",
  test: "=",
  call: "→",
  return: "←",
  read: "◉",
  mark: "#",
  unmark: "↺",
  found: "✓",
  print: "»",
  error: "!",
  fault: "!",
  done: "■",
};

/** @type {Reply.Run} */
const run = $("recorded") ? await unpack($("recorded").textContent) : present(parent.watchedRun);
const { steps, calls, faults } = run;
const looks = Object.fromEntries(
  run.board.flat().map((label) => [label, { label, value: null, bonus: "" }]),
);
const board = new BoardView($("board"), run.board, looks);
const searchStarts = steps.findIndex(({ cell, reads }) => cell || reads.length === 1);
/** @type {Player<Reply.RunStep>} */
const player = new Player(draw, [
  {
    id: "skip-build",
    label: "Skip to search",
    key: "s",
    stopsAt: (_step, at) => at === searchStarts,
  },
  { id: "next-mark", label: "Next mark", key: "m", stopsAt: ({ kind }) => kind === "mark" },
  { id: "next-found", label: "Next find", key: "f", stopsAt: ({ kind }) => kind === "found" },
]);
/**
 * The fault that was last pressed, since one step may have several.
 * @type {Reply.Fault | null}
 */
let chosen = null;

/** @param {Reply.Fault} fault */
const isAdvice = ({ kind }) => ["risk", "untidy", "reshaped"].includes(kind);

/** @param {number} index */
function drawVariables(index) {
  const { call, variables: changed } = steps[index];
  /** @type {Record<string, string>} */
  const known = {};
  for (const step of steps.slice(0, index + 1)) {
    if (step.call === call) Object.assign(known, step.variables);
  }
  $("variables").replaceChildren(
    ...Object.entries(known).flatMap(([name, text]) => {
      const look = { class: Object.hasOwn(changed, name) ? "changed" : "" };
      return [html("dt", look, name), html("dd", look, text)];
    }),
  );
}

/**
 * The calls that are under way, with the innermost first.
 * @param {Reply.RunStep} step
 */
function framesOf(step) {
  const frames = [];
  for (let at = step.call; at !== null && calls[at]; at = calls[at].parent) {
    frames.push(`${calls[at].function}(${calls[at].arguments})`);
  }
  return frames;
}

/** @param {number} index */
function draw(index) {
  const step = steps[index];
  const fault = chosen?.step === index ? chosen : faults.find((each) => each.step === index);
  const told = fault ? { kind: "fault", text: `${fault.title}.`, why: fault.text } : step;
  tell(told, SIGNS[told.kind]);
  board.drawTints({ marked: step.marked, reading: step.reads, blamed: fault?.path ?? [] });
  board.drawPath(
    step.path,
    step.cell && { cell: step.cell, kind: told.kind, sign: SIGNS[told.kind] },
  );
  $("marked").textContent = `${step.marked.length} marked`;
  markLine(step.line);
  drawStack(framesOf(step));
  drawVariables(index);
  const reported =
    step.kind === "done" ? run.found : steps.slice(0, index + 1).flatMap(({ words }) => words);
  drawWords(run.words, reported, run.expected);
  for (const item of step.kind === "done" ? $("found").children : []) {
    item.classList.toggle("lacking", run.missing.includes(item.textContent));
  }
  for (const [at, each] of faults.entries()) {
    $("faults").children[at].ariaPressed = String(each === fault);
  }
}

/** @param {Reply.Fault} fault */
const titleOf = (fault) =>
  `${isAdvice(fault) ? "Advice" : `Step ${fault.step + 1}`}: ${fault.title}`;

function drawVerdict() {
  const [headline, ...details] = run.verdict;
  $("verdict").classList.add(run.right ? "right" : "wrong");
  $("outcome").replaceChildren(html("b", {}, headline), ` ${[...details, run.notice].join(" ")}`);
  $("origin").hidden = !run.origin;
  $("origin").replaceChildren(`${run.origin} `, html("code", {}, run.case));
  for (const fault of faults) {
    const kind = isAdvice(fault) ? "advice" : "";
    const button = html("button", { type: "button", class: kind }, titleOf(fault));
    button.addEventListener("click", () => {
      chosen = fault;
      player.jump(fault.step);
    });
    $("faults").append(button);
  }
  $("outcome").after(blameView(run.code, run));
  for (const { line, look } of blamedLines(run)) {
    $("code").querySelector(`[data-number="${line}"]`)?.classList.add(look);
  }
}

$("file").textContent = run.file;
$("stage").classList.toggle("dense", Math.max(run.board.length, run.board[0].length) > 6);
listCode([run.code.map((text, at) => ({ number: at + 1, text: text.replaceAll("\t", "    ") }))]);
drawVerdict();
addEventListener("resize", () => draw(player.index));
player.load(steps, faults.find((fault) => !isAdvice(fault))?.step ?? 0);
