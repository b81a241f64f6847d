// The visualizer's panels of text: the code, the call stack, the words, and the costs.

import { $, html, number, reveal } from "./dom.js";

const KEYWORDS = /\b(def|for|in|if|is|not|and|or|return|try|finally|with|del|None|True|False)\b/;
const MOST_FRAMES = 40;
const MOST_WORDS = 200;

export function listCode({ code }) {
  $("code").replaceChildren(...code.flatMap((lines) => lines.map(({ number, text }, at) => {
    const parts = text.split(KEYWORDS).map((part, index) => (index % 2 ? html("b", {}, part) : part));
    return html("div", { "data-number": number, class: at ? "" : "opens" }, ...parts);
  })));
}

export function markLine(number) {
  $("code").querySelector("[aria-current]")?.removeAttribute("aria-current");
  const line = $("code").querySelector(`[data-number="${number}"]`);
  line.ariaCurrent = "step";
  reveal($("code"), line);
}

export function drawStack(trace, { kind, path, cell }, previousCell) {
  const frames = [trace.one_word ? "exist(board, word)" : "find_words(board, words)"];
  // These three happen within a call whose cell is not on the path.
  const calls = { reject: [cell], backtrack: [cell], prune: [previousCell] }[kind] ?? [];
  let spelled = "";
  for (const [row, column] of [...path, ...calls]) {
    const carried = trace.one_word ? [...spelled].length : spelled ? `«${spelled.slice(-24)}»` : "trie";
    frames.push(`visit(${row}, ${column}, ${carried})`);
    spelled += trace.board[row][column];
  }
  if (kind === "prune") frames.push("Trie.prune(tile)");
  if (kind === "grow" || kind === "insert") frames.push("Trie.insert(word)");
  const shown = frames.reverse().slice(0, MOST_FRAMES);
  if (frames.length > shown.length) shown.push(`… and ${number(frames.length - shown.length)} more`);
  $("stack").replaceChildren(...shown.map((text) => html("li", {}, text)));
  $("depth").textContent = `depth ${frames.length}`;
}

export function drawWords({ words }, found) {
  const got = new Set(found);
  const shown = words.length <= MOST_WORDS ? words : found.slice(-MOST_WORDS).reverse();
  $("found").replaceChildren(...shown.map((word) => (
    got.has(word) ? html("li", { class: "got" }, `✓ ${word}`) : html("li", {}, word)
  )));
  const latest = $("found").children[shown.indexOf(found.at(-1))];
  if (latest) reveal($("found"), latest);
  $("tally").textContent = `${number(found.length)} of ${number(words.length)}`;
}

export function drawCosts({ costs, one_word, prune }) {
  const rows = [
    ["Word by word", costs.word_by_word, one_word],
    ["With a trie", costs.trie, !one_word && !prune],
    ["And pruning", costs.pruned_trie, !one_word && prune],
  ];
  const most = Math.max(...rows.map(([, cost]) => cost ?? costs.limit));
  $("costs").replaceChildren(...rows.flatMap(([name, cost, shown]) => {
    const className = shown ? "shown" : "";
    const bar = html("div", { class: `bar ${className}` });
    bar.style.width = `${(100 * (cost ?? most)) / most}%`;
    const figure = cost === null ? `over ${number(costs.limit)}` : number(cost);
    return [html("span", { class: className }, name), bar, html("span", { class: className }, figure)];
  }));
  const saved = (method, before, after) => {
    if (before === null || after === null) return "";
    if (before === after) return `${method} saved nothing here. `;
    if (before < after) return `${method} tried ${number(after - before)} more: it looks on after a find. `;
    return `${method} saved ${number(before - after)} of ${number(before)}. `;
  };
  $("saving").textContent = saved("The trie", costs.word_by_word, costs.trie)
    + saved("Pruning", costs.trie, costs.pruned_trie);
}
