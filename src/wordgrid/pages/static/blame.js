// The lines that are proved to be at fault, each with its proof, and the edit as a hint on request.

import { html } from "./dom.js";

/**
 * A line that is only above a gap is not itself wrong.
 * @param {Bench.Blame} blame
 * @returns {{line: number, look: "blamed" | "gap"}[]}
 */
export function blamedLines({ raised, repair }) {
  /** @type {ReturnType<typeof blamedLines>} */
  const lines = raised ? [{ line: raised, look: "blamed" }] : [];
  if (repair) lines.push({ line: repair.line, look: repair.kind === "insert" ? "gap" : "blamed" });
  return lines;
}

/** @param {string[]} diff */
function editOf(diff) {
  const lines = diff.map((line) => line.replaceAll("\t", "    "));
  const indents = lines.map((line) => line.slice(1).search(/\S/)).filter((indent) => indent >= 0);
  const common = Math.min(...indents);
  const looks = /** @type {Record<string, string>} */ ({ "-": "goes", "+": "comes" });
  const rows = lines.map((line) =>
    html("div", { class: looks[line[0]] ?? "" }, `${line[0]} ${line.slice(1 + common)}`),
  );
  return html("details", {}, html("summary", {}, "Show the edit"), html("pre", {}, ...rows));
}

/**
 * @param {string[]} code
 * @param {Bench.Blame} blame
 */
export function blameView(code, { raised, repair }) {
  /** @type {(line: number, look: string) => HTMLElement} */
  const quoted = (line, look) =>
    html("pre", { class: `quoted ${look}`, "data-number": line }, code[line - 1]?.trim() ?? "");
  const view = html("div", { class: "blame" });
  if (repair) {
    const look = repair.kind === "insert" ? "gap" : "blamed";
    view.append(html("p", {}, repair.text), quoted(repair.line, look), editOf(repair.diff));
  }
  if (raised && raised !== repair?.line) {
    view.append(html("p", {}, `Line ${raised} raised the exception.`), quoted(raised, "blamed"));
  }
  return view;
}
