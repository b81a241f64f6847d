// The visualizer's panels of text: the code, the call stack, the words, and the costs.

import { $, html, number, plural, reveal } from "./dom.js";

const KEYWORDS =
  /("[^"]*"|'[^']*'|#.*|\b(?:and|break|class|continue|def|del|elif|else|except|finally|for|from|if|import|in|is|lambda|nonlocal|not|or|return|try|while|with|yield|None|True|False)\b)/;
const MOST_FRAMES = 40;
const MOST_WORDS = 200;

/** @param {string} text */
function highlighted(text) {
  // The pattern captures, so every second part is a keyword, a string or a comment.
  return text.split(KEYWORDS).map((part, at) => {
    if (at % 2 === 0) return part;
    const isKeyword = /^\w/.test(part);
    return html(isKeyword ? "b" : "i", {}, part);
  });
}

/** @param {Reply.CodeLine[][]} code The lines of each function. */
export function listCode(code) {
  const rows = code.flatMap((lines) =>
    lines.map(({ number, text }, at) =>
      html("div", { "data-number": number, class: at ? "" : "opens" }, ...highlighted(text)),
    ),
  );
  $("code").replaceChildren(...rows);
}

/** @param {number} number */
export function markLine(number) {
  $("code").querySelector("[aria-current]")?.removeAttribute("aria-current");
  const line = $("code").querySelector(`[data-number="${number}"]`);
  if (!line) return;
  line.ariaCurrent = "step";
  reveal($("code"), line);
}

/**
 * @param {Reply.Trace} trace
 * @param {Reply.Step} step
 * @param {Cell | null | undefined} previousCell
 */
export function textbookCalls(trace, { kind, path, cell }, previousCell) {
  const frames = [trace.one_word ? "exist(board, word)" : "find_words(board, words)"];
  // These three happen within a call whose cell is not on the path.
  const cells = [...path];
  if (cell && (kind === "reject" || kind === "backtrack")) cells.push(cell);
  if (previousCell && kind === "prune") cells.push(previousCell);
  let spelled = "";
  for (const [row, column] of cells) {
    const node = spelled ? `«${spelled.slice(-24)}»` : "trie";
    const carried = trace.one_word ? [...spelled].length : node;
    frames.push(`visit(${row}, ${column}, ${carried})`);
    spelled += trace.board[row][column];
  }
  if (kind === "prune") frames.push("Trie.prune(tile)");
  if (kind === "grow" || kind === "insert") frames.push("Trie.insert(word)");
  return frames.reverse();
}

/** @param {string[]} frames The innermost comes first. */
export function drawStack(frames) {
  const shown = frames.slice(0, MOST_FRAMES);
  const hidden = frames.length - shown.length;
  if (hidden) shown.push(`… and ${number(hidden)} more`);
  $("stack").replaceChildren(...shown.map((text) => html("li", {}, text)));
  $("depth").textContent = `depth ${frames.length}`;
}

/**
 * Of the words `found`, only those that are `right` get a tick and count in the tally.
 * @param {string[]} words
 * @param {string[]} found
 * @param {string[]} [right]
 */
export function drawWords(words, found, right = words) {
  const got = new Set(found);
  const allowed = new Set(right);
  const all = [...new Set([...words, ...found])];
  const shown = all.length <= MOST_WORDS ? all : [...got].slice(-MOST_WORDS).reverse();

  $("found").replaceChildren(
    ...shown.map((word) => {
      if (!got.has(word)) return html("li", {}, word);
      if (!allowed.has(word)) return html("li", { class: "false" }, `✕ ${word}`);
      const times = found.filter((each) => each === word).length;
      if (times > 1) return html("li", { class: "false" }, `${word} ×${times}`);
      return html("li", { class: "got" }, `✓ ${word}`);
    }),
  );
  const latest = $("found").children[shown.indexOf(found[found.length - 1])];
  if (latest) reveal($("found"), latest);
  const rightly = [...got].filter((word) => allowed.has(word)).length;
  const falsely = got.size > rightly ? `, ${number(got.size - rightly)} false` : "";
  $("tally").textContent = `${number(rightly)} of ${number(allowed.size)}${falsely}`;
}

/** @param {Reply.Trace} trace */
export function drawCosts({ costs, one_word, prune, steps, takeaways }) {
  /** @param {number | null} cost */
  const figure = (cost) => (cost === null ? `over ${number(costs.limit)}` : number(cost));
  /** @type {[name: string, cost: number | null, shown: boolean][]} */
  const rows = one_word
    ? [["This search", costs.word_by_word, true]]
    : [
        ["Word by word", costs.word_by_word, false],
        ["With a trie", costs.trie, !prune],
        ["And pruning", costs.pruned_trie, prune],
      ];
  const most = Math.max(...rows.map(([, cost]) => cost ?? costs.limit));
  $("costs").replaceChildren(
    ...rows.flatMap(([name, cost, shown]) => {
      const className = shown ? "shown" : "";
      const bar = html("div", { class: `bar ${className}` });
      bar.style.width = `${(100 * (cost ?? most)) / most}%`;
      return [
        html("span", { class: className }, name),
        bar,
        html("span", { class: className }, figure(cost)),
      ];
    }),
  );
  const cuts = steps.filter(({ kind }) => kind === "prune").length;
  const tried = `Cells tried: ${figure(costs.pruned_trie)} on, ${figure(costs.trie)} off.`;
  const aside = cuts ? ` The ${plural(cuts, "cut")} add steps, not tries.` : "";
  $("saving").textContent = one_word ? "Word Search I has no trie to prune." : tried + aside;
  for (const list of document.querySelectorAll(".takeaways")) {
    list.replaceChildren(
      ...takeaways.map(({ title, text }) => html("li", {}, html("b", {}, title), ` ${text}`)),
    );
  }
}

/**
 * @param {{kind: string, text: string, why: string}} step
 * @param {string} sign
 */
export function tell({ kind, text, why }, sign) {
  $("story").className = kind;
  $("kind").textContent = `${sign} ${kind}`;
  $("what").textContent = text;
  $("why").textContent = why;
}
