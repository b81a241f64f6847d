// The solver's list of words, best first. It is one stop for Tab, and the arrows move within it.

import { $, html, number, plural, present, targetOf } from "./dom.js";

/** @typedef {{waiting: Reply.Match[], list: HTMLElement}} Group */
/** @typedef {{written: (match: Reply.Match) => string, values?: boolean, points: boolean, language: string}} Look */

const AT_A_TIME = 300;

/** @param {{word: string}} match */
export const length = ({ word }) => [...word.replace(/\p{M}/gu, "")].length;

export class WordList {
  /** @type {Group[]} */
  #groups = [];
  /** @type {Map<Reply.Match | undefined, HTMLButtonElement>} */
  #buttons = new Map();
  /** @type {WeakMap<Element, Reply.Match>} */
  #matchOf = new WeakMap();
  /** @type {Look | undefined} */
  #look;
  /** @type {Reply.Match[]} */
  matches = [];

  /**
   * `onPoint(match)` is for a word under the pointer, or undefined when there is none.
   * @param {(match?: Reply.Match) => void} onChoose
   * @param {(match?: Reply.Match) => void} onPoint
   */
  constructor(onChoose, onPoint) {
    const list = $("words");
    list.addEventListener(
      "pointerover",
      (event) =>
        event.pointerType === "mouse" &&
        onPoint(this.#matchOf.get(targetOf(event).closest("button") ?? list)),
    );
    list.addEventListener("pointerleave", () => onPoint());
    list.addEventListener("click", (event) => {
      const button = targetOf(event).closest("button");
      if (button && this.#matchOf.has(button)) onChoose(this.#matchOf.get(button));
    });
    list.addEventListener("keydown", (event) => {
      const current = this.#matchOf.get(targetOf(event));
      const at = current ? this.matches.indexOf(current) : -1;
      const to = {
        ArrowRight: at + 1,
        ArrowDown: at + 1,
        ArrowLeft: at - 1,
        ArrowUp: at - 1,
        Home: 0,
        End: this.matches.length - 1,
      }[event.key];
      if (to === undefined) return;
      event.preventDefault();
      if (!this.matches[to]) return;
      onChoose(this.matches[to]);
      this.#buttons.get(this.matches[to])?.focus();
    });
  }

  /**
   * @param {Reply.Match[]} matches
   * @param {Look} look
   */
  show(matches, look) {
    const { compare } = new Intl.Collator(look.language || "en");
    /** @type {(a: Reply.Match, b: Reply.Match) => number} */
    const order = (a, b) =>
      b.points - a.points || length(b) - length(a) || compare(look.written(a), look.written(b));
    // Where tiles have values, length says little, so there is one list with the best first.
    const groups = Map.groupBy(matches.toSorted(order), look.values ? () => 0 : length);
    [this.#look, this.#buttons, this.matches] = [look, new Map(), [...groups.values()].flat()];
    this.#groups = [...groups.values()].map((group) => ({
      waiting: [...group],
      list: html("div", { class: "chips" }),
    }));
    $("words").replaceChildren(
      ...[...groups].flatMap(([letters, group], at) => {
        const each =
          look.values || !look.points
            ? ""
            : `, ${plural(group[0].points, "point")}${group.length > 1 ? " each" : ""}`;
        this.#fill(this.#groups[at]);
        const summary = html("span", {}, plural(group.length, "word") + each);
        return [
          html("h3", {}, look.values ? "Best first" : plural(letters, "letter"), summary),
          this.#groups[at].list,
        ];
      }),
    );
  }

  /**
   * Marks `match` as chosen, and gives its button.
   * @param {Reply.Match | undefined} match
   */
  press(match) {
    for (const button of $("words").querySelectorAll("[tabindex='0']"))
      Object.assign(button, { ariaPressed: "false", tabIndex: -1 });
    const group = this.#groups.find(({ waiting }) => match && waiting.includes(match));
    while (group && !this.#buttons.has(match)) this.#fill(group);
    const button = this.#buttons.get(match ?? this.matches[0]);
    return (
      button && Object.assign(button, { ariaPressed: String(match !== undefined), tabIndex: 0 })
    );
  }

  /** @param {Group} group */
  #fill(group) {
    const look = present(this.#look);
    group.list.querySelector(".more")?.remove();
    for (const match of group.waiting.splice(0, AT_A_TIME)) {
      const button = html(
        "button",
        { type: "button", tabindex: -1, "aria-pressed": false },
        look.written(match),
      );
      if (look.values) button.append(html("small", {}, number(match.points)));
      if (match.rare) Object.assign(button, { className: "rare", title: "rare" });
      this.#buttons.set(match, button);
      this.#matchOf.set(button, match);
      group.list.append(button);
    }
    if (!group.waiting.length) return;
    const more = html(
      "button",
      { type: "button", class: "more", tabindex: -1 },
      `${number(group.waiting.length)} more…`,
    );
    more.addEventListener("click", () => this.#fill(group));
    group.list.append(more);
  }
}
