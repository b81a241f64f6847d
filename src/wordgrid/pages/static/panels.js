// The visualizer's panels of text: the code, the call stack, the words, and the costs.

import { $, html, number, plural, reveal } from "./dom.js";

const KEYWORDS =
  /("[^"]*"|'[^']*'|#.*|\b(?:and|break|class|continue|def|del|elif|else|except|finally|for|from|if|import|in|is|lambda|nonlocal|not|or|return|try|while|with|yield|None|True|False)\b)/;
const MOST_FRAMES = 40;
const MOST_WORDS = 200;

export function listCode(code) {
  $("code").replaceChildren(
    ...code.flatMap((lines) =>
      lines.map(({ number, text }, at) => {
        const parts = text
          .split(KEYWORDS)
          .map((part, index) => (index % 2 ? html(/^\w/.test(part) ? "b" : "i", {}, part) : part));
        return html("div", { "data-number": number, class: at ? "" : "opens" }, ...parts);
      }),
    ),
  );
}

export function markLine(number) {
  $("code").querySelector("[aria-current]")?.removeAttribute("aria-current");
  const line = $("code").querySelector(`[data-number="${number}"]`);
  if (!line) return;
  line.ariaCurrent = "step";
  reveal($("code"), line);
}

export function textbookCalls(trace, { kind, path, cell }, previousCell) {
  const frames = [trace.one_word ? "exist(board, word)" : "find_words(board, words)"];
  // These three happen within a call whose cell is not on the path.
  const calls = { reject: [cell], backtrack: [cell], prune: [previousCell] }[kind] ?? [];
  let spelled = "";
  for (const [row, column] of [...path, ...calls]) {
    const carried = trace.one_word
      ? [...spelled].length
      : spelled
        ? `«${spelled.slice(-24)}»`
        : "trie";
    frames.push(`visit(${row}, ${column}, ${carried})`);
    spelled += trace.board[row][column];
  }
  if (kind === "prune") frames.push("Trie.prune(tile)");
  if (kind === "grow" || kind === "insert") frames.push("Trie.insert(word)");
  return frames.reverse();
}

// The innermost first.
export function drawStack(frames) {
  const shown = frames.slice(0, MOST_FRAMES);
  if (frames.length > shown.length)
    shown.push(`… and ${number(frames.length - shown.length)} more`);
  $("stack").replaceChildren(...shown.map((text) => html("li", {}, text)));
  $("depth").textContent = `depth ${frames.length}`;
}

// Of the words `found`, only those that are `right` get a tick. The tally is of those.
export function drawWords(words, found, right = words) {
  const [got, allowed] = [new Set(found), new Set(right)];
  const all = [...new Set([...words, ...found])];
  const shown = all.length <= MOST_WORDS ? all : [...got].slice(-MOST_WORDS).reverse();
  const times = (word) => found.filter((each) => each === word).length;
  $("found").replaceChildren(
    ...shown.map((word) => {
      if (!got.has(word)) return html("li", {}, word);
      if (!allowed.has(word)) return html("li", { class: "false" }, `✕ ${word}`);
      return times(word) > 1
        ? html("li", { class: "false" }, `${word} ×${times(word)}`)
        : html("li", { class: "got" }, `✓ ${word}`);
    }),
  );
  const latest = $("found").children[shown.indexOf(found.at(-1))];
  if (latest) reveal($("found"), latest);
  const rightly = [...got].filter((word) => allowed.has(word)).length;
  const falsely = got.size > rightly ? `, ${number(got.size - rightly)} false` : "";
  $("tally").textContent = `${number(rightly)} of ${number(allowed.size)}${falsely}`;
}

export function drawCosts({ costs, one_word, prune, steps, takeaways }) {
  const figure = (cost) => (cost === null ? `over ${number(costs.limit)}` : number(cost));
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
  $("saving").textContent = one_word
    ? "Word Search I has no trie to prune."
    : `Cells tried: ${figure(costs.pruned_trie)} on, ${figure(costs.trie)} off.${cuts ? ` The ${plural(cuts, "cut")} add steps, not tries.` : ""}`;
  for (const list of document.querySelectorAll(".takeaways")) {
    list.replaceChildren(
      ...takeaways.map(({ title, text }) => html("li", {}, html("b", {}, title), ` ${text}`)),
    );
  }
}

export function tell({ kind, text, why }, sign) {
  $("story").className = kind;
  $("kind").textContent = `${sign} ${kind}`;
  $("what").textContent = text;
  $("why").textContent = why;
}
