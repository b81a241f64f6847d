// A daily site's page of statistics, from the rounds that the browser has kept.

import { $, html } from "./dom.js";
import { count, say } from "./phrases.js";

const QUARTERS = [1, 0.75, 0.5, 0.25, 0];

/** @param {number} share */
const percent = (share) =>
  share.toLocaleString(document.documentElement.lang, { style: "percent" });

/**
 * @param {RoundRecord[]} records
 * @param {number} streak
 * @param {number} longest
 */
export function drawStatistics(records, streak, longest) {
  const played = records.filter(({ words }) => words.length);
  const shares = played.map(({ got = 0, of }) => (of ? got / of : 0));
  /** @type {[string, number][]} */
  const figures = [
    [say("streak", { n: "" }).replace(/[\s:]+$/, ""), streak],
    [say("longest"), longest],
    [say("played"), played.length],
    [say("finished"), shares.filter((share) => share === 1).length],
    [say("words"), played.reduce((sum, { words }) => sum + words.length, 0)],
  ];
  $("figures").replaceChildren(
    ...figures.map(([name, value]) =>
      html("div", {}, html("dt", {}, name), html("dd", {}, count(value))),
    ),
  );
  const rows = QUARTERS.map((least) => {
    const boards = shares.filter(
      (share) => QUARTERS.find((each) => share >= each) === least,
    ).length;
    const label = least === 1 ? percent(1) : `${percent(least)} – ${percent(least + 0.24)}`;
    const bar = html("meter", {
      value: boards,
      max: Math.max(played.length, 1),
      "aria-label": label,
    });
    return html("li", {}, html("span", {}, label), bar, html("b", {}, count(boards)));
  });
  $("spread").replaceChildren(...rows);
}
