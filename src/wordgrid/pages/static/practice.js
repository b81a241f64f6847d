// The workbench: a task, an editor, and the judge. Only the app has it.

import { blamedLines } from "./blame.js";
import { $, html, pageOptions, plural, save } from "./dom.js";
import { Editor } from "./editor.js";
import { keepOffline, upToDate } from "./keeping.js";
import { Sandbox } from "./sandbox.js";
import { stored } from "./storage.js";
import { drawCriteria, drawHeadline, drawResult, withCode } from "./verdict.js";
import { changeProgress, codeOf, isOfTheWork, keep, progress, unzipped, zipped } from "./work.js";

const LAST_TASK = "wordgrid last task";
const LARGEST_FILE = 20_000_000; // bytes

/** @type {Bench.Task} */
const LEETCODE = {
  name: "leetcode",
  file: "leetcode.py",
  title: "Your own solution from LeetCode",
  problem:
    "Paste your `class Solution` for Word Search (79) or Word Search II (212), or your `class " +
    "Trie` (208), just as you would submit it. Run finds the smallest case that it fails.",
  hints: [],
  criteria: [],
  starter: "",
};
const course = pageOptions().course;
const tasks = [...course, LEETCODE];
const sandbox = new Sandbox();
const editor = new Editor($("editor"), { onEdit, onRun: run });

let task = tasks[0];
// Code from a link is not the learner's own, so it is not kept and earns no tick.
let isFromALink = false;
/** @type {AbortController | null} */
let running = null;

/** @param {Bench.Task} each */
const hasPassed = (each) => progress().passed.includes(each.file);

function drawProgress() {
  const options = tasks.map((each) => {
    const label = each === LEETCODE ? each.title : `${each.name}. ${each.title}`;
    return new Option(`${hasPassed(each) ? "✓ " : ""}${label}`, each.name, false, each === task);
  });
  $("task").replaceChildren(...options);
  $("tally").textContent = `${course.filter(hasPassed).length} of ${course.length} passed`;
}

function drawHints() {
  const shown = task.hints.slice(0, progress().hints[task.name] ?? 0);
  $("hints").replaceChildren(...shown.map((hint) => html("li", {}, ...withCode(hint))));
  const left = task.hints.length - shown.length;
  $("hint").hidden = !left;
  $("hint").textContent = `Show a hint (${left} left)`;
}

function drawTask() {
  $("title").textContent = task === LEETCODE ? task.title : `Task ${task.name}: ${task.title}`;
  $("problem-text").replaceChildren(...withCode(task.problem));
  $("terms").hidden = !task.example;
  $("output").replaceChildren(...withCode(`${task.output} ${task.limits}`));
  [$("example-input").textContent, $("example-output").textContent] = task.example ?? ["", ""];
  $("reset").hidden = task === LEETCODE;
  drawCriteria(task.criteria);
  drawHints();
  drawProgress();
}

function followLink() {
  running?.abort();
  const link = new URLSearchParams(location.hash.slice(1));
  const name = link.get("task") ?? stored("localStorage", LAST_TASK);
  task = tasks.find((each) => each.name === name) ?? tasks[0];
  isFromALink = link.has("code");
  if (!isFromALink) stored("localStorage", LAST_TASK, task.name);
  $("from-a-link").hidden = !isFromALink;
  editor.open(link.get("code") ?? codeOf(task));
  drawTask();
  drawHeadline(`${task === LEETCODE ? "Paste" : "Write"} your solution, and press Run.`);
}

/** @param {Bench.Task} next */
function goTo(next) {
  history.pushState(null, "", `#task=${next.name}`);
  followLink();
}

function onEdit() {
  $("verdict").classList.add("outdated");
  if (!isFromALink) $("unkept").hidden = keep(task, editor.text);
}

/**
 * @param {string} label
 * @param {() => void} action
 */
function button(label, action) {
  const made = html("button", { type: "button", class: "primary" }, label);
  made.addEventListener("click", action);
  return made;
}

/**
 * @param {string} address
 * @param {Reply.Run} [recorded]
 */
function visualize(address, recorded) {
  window.watchedRun = recorded;
  $("viewer").querySelector("iframe")?.remove();
  const frame = html("iframe", { src: address, title: "The visualizer" });
  frame.addEventListener("load", () => {
    frame.contentDocument?.querySelector("header")?.remove();
    frame.focus();
  });
  $("viewer").append(frame);
  $("viewer").showModal();
}

/** @param {Bench.Result} result */
function actionsFor({ passed, run, link }) {
  if (run) return [button("Watch your code on this case", () => visualize("watch.html", run))];
  if (link)
    return [button("Watch the textbook on this case", () => visualize(`learn.html#${link}`))];
  const next = course.find((each) => !hasPassed(each));
  if (!passed || !next || task === LEETCODE) return [];
  return [button(`Go on to task ${next.name}`, () => goTo(next))];
}

/**
 * @param {Bench.Progress | Bench.Result} news
 * @param {string} source
 */
function drawNews(news, source) {
  if (news.kind === "progress") {
    $("working").value = news.share;
    drawHeadline(`Trying ${news.label}`.replace("Trying making", "Making"));
  } else {
    $("working").removeAttribute("value");
    drawResult(news, source, [html("span", { class: "note" }, "Looking for the line at fault…")]);
  }
}

/** @param {boolean} isRunning */
function drawRunning(isRunning) {
  $("run").textContent = isRunning ? "Stop" : "Run";
  $("working").hidden = !isRunning;
  $("working").removeAttribute("value");
  $("verdict").ariaBusy = String(isRunning);
}

async function run() {
  if (running) return;
  const [source, stopper] = [editor.text, new AbortController()];
  running = stopper;
  editor.mark([]);
  drawRunning(true);
  drawHeadline("Running");
  drawCriteria(task.criteria);
  scrollTo({ top: 0 });
  stopper.signal.addEventListener("abort", () => {
    running = null;
    drawRunning(false);
    drawHeadline("Stopped");
  });
  try {
    const onNews = (/** @type {Bench.Progress | Bench.Result} */ news) => drawNews(news, source);
    const result = await sandbox.run(task.name, source, onNews, stopper.signal);
    if (!isFromALink) record(result.passed);
    drawResult(result, source, actionsFor(result));
    if (editor.text === source) editor.mark(blamedLines(result));
    else onEdit();
  } catch (error) {
    if (stopper.signal.aborted) return;
    drawHeadline(/** @type {Error} */ (error).message);
  }
  running = null;
  drawRunning(false);
}

/** @param {boolean} isPassed */
function record(isPassed) {
  changeProgress((now) => {
    now.passed = now.passed.filter((file) => file !== task.file);
    if (isPassed) now.passed.push(task.file);
  });
  drawProgress();
}

/** @param {Bench.Task[]} replaced */
function mayReplace(replaced) {
  const names = replaced.filter((each) => codeOf(each) !== each.starter).map(({ name }) => name);
  return !names.length || confirm(`This replaces your own code for: ${names.join(", ")}. Go on?`);
}

/** @param {File} file */
async function open(file) {
  if (file.size > LARGEST_FILE) throw new Error("This file is too large.");
  if (!file.name.toLowerCase().endsWith(".zip")) {
    // Unlike text(), this honours the byte-order mark of UTF-16.
    const reader = new FileReader();
    reader.onload = () => {
      const owner = tasks.find((each) => each.file === file.name) ?? task;
      if (!mayReplace([owner])) return;
      goTo(owner);
      editor.replace(String(reader.result));
    };
    reader.readAsText(file);
    return;
  }
  const { changes, passed, hints } = unzipped(new Uint8Array(await file.arrayBuffer()), tasks);
  if (!mayReplace(changes.map((each) => each.task))) return;
  if (!changes.every((each) => keep(each.task, each.code))) {
    throw new Error("This browser has no room to keep these solutions.");
  }
  changeProgress((now) => {
    const unchanged = now.passed.filter((name) => !changes.some((each) => each.task.file === name));
    now.passed = [...new Set([...unchanged, ...passed])];
    now.hints = { ...hints, ...now.hints };
  });
  goTo(task);
  drawHeadline(`Opened ${plural(changes.length, "solution")}`);
}

/** @type {Record<string, () => void>} */
const ACTIONS = {
  run: () => (running ? running.abort() : run()),
  hint() {
    changeProgress((now) => {
      now.hints[task.name] = $("hints").children.length + 1;
    });
    drawHints();
  },
  reset: () => editor.replace(task.starter),
  "save-file": () => save(URL.createObjectURL(new Blob([editor.text])), task.file),
  "save-all"() {
    const textOf = (/** @type {Bench.Task} */ each) =>
      each === task && !isFromALink ? editor.text : codeOf(each);
    save(URL.createObjectURL(zipped(tasks, textOf)), "wordgrid-practice.zip");
  },
  open: () => $("file").click(),
  async "copy-link"() {
    const link = new URLSearchParams({ task: task.name, code: editor.text });
    const address = new URL(`#${link}`, location.href).href;
    try {
      await navigator.clipboard.writeText(address);
      drawHeadline("The link is copied. It holds your code");
    } catch {
      prompt("Copy this link:", address);
    }
  },
  "my-own": () => goTo(task),
  "close-viewer": () => $("viewer").close(),
};
for (const [id, action] of Object.entries(ACTIONS)) $(id).addEventListener("click", action);
$("task").addEventListener("change", () => goTo(tasks[$("task").selectedIndex]));
$("file").addEventListener("change", async () => {
  const [file] = $("file").files ?? [];
  if (file) await open(file).catch((error) => drawHeadline(`${file.name}: ${error.message}`));
  $("file").value = "";
});
addEventListener("popstate", followLink);
// Another tab has the newer code, which typing here would otherwise overwrite.
addEventListener("storage", ({ key }) => {
  if (!isOfTheWork(key ?? "")) return;
  if (!isFromALink && codeOf(task) !== editor.text) editor.open(codeOf(task));
  drawProgress();
});
followLink();
keepOffline(upToDate.then(() => sandbox.prepare()));
