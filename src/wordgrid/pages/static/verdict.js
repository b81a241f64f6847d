// The workbench's account of a run: the verdict, the line at fault, the case, and the criteria.

import { blameView } from "./blame.js";
import { $, html, sentences } from "./dom.js";

/** @type {Record<Bench.State, [sign: string, remark: string]>} */
const STATES = {
  met: ["✓", ""],
  broken: ["✕", ""],
  open: ["○", ""],
  unreported: ["–", "Not checked, since your program does not report it."],
  terminal: ["–", "This needs threads, so only wordgrid practice judge in a terminal checks it."],
  unjudged: ["–", "It is not judged."],
};

/** @param {Bench.Criterion[]} criteria */
export function drawCriteria(criteria) {
  const items = criteria.map(([text, state]) => {
    const [sign, remark] = STATES[state];
    const mark = html("b", { role: "img", "aria-label": state }, sign);
    return html("li", { class: state }, mark, html("span", {}, ...withCode(text), ` ${remark}`));
  });
  $("criteria").replaceChildren(...items);
  $("criteria-card").hidden = !items.length;
}

/**
 * What is between backticks is code.
 * @param {string} text
 */
export const withCode = (text) =>
  text.split("`").map((part, at) => (at % 2 ? html("code", {}, part) : part));

/**
 * @param {string} headline
 * @param {"" | "right" | "wrong"} [tone]
 */
export function drawHeadline(headline, tone = "") {
  $("verdict").className = `card ${tone}`;
  $("outcome").textContent = sentences(headline);
  $("account").replaceChildren();
}

/**
 * @param {Bench.Result} result
 * @param {string} source
 * @param {HTMLElement[]} actions
 */
export function drawResult(result, source, actions) {
  drawHeadline(result.headline, result.passed ? "right" : "wrong");
  const parts = Object.entries(result.comparison ?? {}).map(([heading, lines]) =>
    html("div", {}, html("h2", {}, heading), html("pre", {}, lines.join("\n"))),
  );
  // A traceback's lines are indented, and the others are sentences.
  const details = result.details.filter(Boolean);
  const traceback = details.filter((line) => line.startsWith(" "));
  const said = details.filter((line) => !line.startsWith(" ") && !line.startsWith("It exited"));
  $("account").append(
    blameView(source.split("\n"), result),
    html("div", { class: "chips" }, ...actions),
    html("p", {}, ...withCode(said.join(" "))),
    html(
      "pre",
      {},
      ...(traceback.length ? [traceback.map((line) => line.slice(2)).join("\n")] : []),
    ),
    html("div", { id: "comparison" }, ...parts),
  );
  if (result.criteria) drawCriteria(result.criteria);
}
