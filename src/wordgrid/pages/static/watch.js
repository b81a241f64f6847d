// A run of the learner's own code, as `wordgrid explain --code` recorded it.

import { BoardView } from "./board.js";
import { $, html, unpack } from "./dom.js";
import { drawStack, drawWords, listCode, markLine, tell } from "./panels.js";
import { Player } from "./player.js";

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

const run = await unpack($("recorded").textContent);
const { steps, calls, faults } = run;
const looks = Object.fromEntries(
  run.board.flat().map((label) => [label, { label, value: null, bonus: "" }]),
);
const board = new BoardView($("board"), run.board, looks);
const searchStarts = steps.findIndex(({ cell, reads }) => cell || reads.length === 1);
const player = new Player(draw, [
  {
    id: "skip-build",
    label: "Skip to search",
    key: "s",
    stopsAt: (step, at) => at === searchStarts,
  },
  { id: "next-mark", label: "Next mark", key: "m", stopsAt: ({ kind }) => kind === "mark" },
  { id: "next-found", label: "Next find", key: "f", stopsAt: ({ kind }) => kind === "found" },
]);
let chosen = null; // one step may have several faults

const lineOf = (fault) => $("code").querySelector(`[data-number="${fault?.line}"]`);
const isAdvice = ({ kind }) => kind === "risk" || kind === "untidy";

function drawVariables(index) {
  const { call, variables: changed } = steps[index];
  const known = {};
  for (let at = 0; at <= index; at++)
    if (steps[at].call === call) Object.assign(known, steps[at].variables);
  $("variables").replaceChildren(
    ...Object.entries(known).flatMap(([name, text]) => {
      const look = { class: Object.hasOwn(changed, name) ? "changed" : "" };
      return [html("dt", look, name), html("dd", look, text)];
    }),
  );
}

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
  $("code").querySelector(".cause")?.classList.remove("cause");
  lineOf(fault)?.classList.add("cause");
  const frames = [];
  for (let call = calls[step.call]; call; call = calls[call.parent])
    frames.push(`${call.function}(${call.arguments})`);
  drawStack(frames);
  drawVariables(index);
  const reported =
    step.kind === "done" ? run.found : steps.slice(0, index + 1).flatMap(({ words }) => words);
  drawWords(run.words, reported, run.expected);
  for (const item of step.kind === "done" ? $("found").children : []) {
    item.classList.toggle("lacking", run.missing.includes(item.textContent));
  }
  faults.forEach((each, at) => ($("faults").children[at].ariaPressed = each === fault));
}

function drawVerdict() {
  const [headline, ...details] = run.verdict;
  $("verdict").classList.add(run.right ? "right" : "wrong");
  $("outcome").replaceChildren(html("b", {}, headline), ` ${[...details, run.notice].join(" ")}`);
  $("origin").hidden = !run.origin;
  $("origin").replaceChildren(`${run.origin} `, html("code", {}, run.case));
  $("faults").append(
    ...faults.map((fault) => {
      const where = isAdvice(fault) ? "Advice: " : fault.line ? `Line ${fault.line}: ` : "";
      const button = html(
        "button",
        { type: "button", class: isAdvice(fault) ? "advice" : "" },
        where + fault.title,
      );
      button.addEventListener("click", () => player.jump((chosen = fault).step));
      if (!isAdvice(fault)) lineOf(fault)?.classList.add("blamed");
      return button;
    }),
  );
}

$("file").textContent = run.file;
$("stage").classList.toggle("dense", Math.max(run.board.length, run.board[0].length) > 6);
listCode([run.code.map((text, at) => ({ number: at + 1, text: text.replaceAll("\t", "    ") }))]);
drawVerdict();
addEventListener("resize", () => draw(player.index));
player.load(steps, faults.find((fault) => !isAdvice(fault))?.step ?? 0);
