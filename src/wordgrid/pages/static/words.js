// The solver's list of words, best first. It is one stop for Tab, and the arrows move within it.

import { $, html, number, plural } from "./dom.js";

const AT_A_TIME = 300;

export const length = ({ word }) => [...word.replace(/\p{M}/gu, "")].length;

export class WordList {
  #groups = [];
  #buttons = new Map();
  #matchOf = new WeakMap();
  #look;
  matches = [];

  // `onPoint(match)` is for a word under the pointer, or undefined when there is none.
  constructor(onChoose, onPoint) {
    const list = $("words");
    list.addEventListener(
      "pointerover",
      ({ target, pointerType }) => pointerType === "mouse" && onPoint(this.#matchOf.get(target)),
    );
    list.addEventListener("pointerleave", () => onPoint());
    list.addEventListener("click", ({ target }) => {
      const button = target.closest("button");
      if (this.#matchOf.has(button)) onChoose(this.#matchOf.get(button));
    });
    list.addEventListener("keydown", (event) => {
      const at = this.matches.indexOf(this.#matchOf.get(event.target));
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
      this.#buttons.get(this.matches[to]).focus();
    });
  }

  // `look` is `{written(match), values, language}`.
  show(matches, look) {
    const { compare } = new Intl.Collator(look.language || "en");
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
        const each = look.values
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

  // Marks `match` as chosen, and gives its button.
  press(match) {
    for (const button of $("words").querySelectorAll("[tabindex='0']"))
      Object.assign(button, { ariaPressed: false, tabIndex: -1 });
    const group = this.#groups.find(({ waiting }) => waiting.includes(match));
    while (group && !this.#buttons.has(match)) this.#fill(group);
    const button = this.#buttons.get(match ?? this.matches[0]);
    return button && Object.assign(button, { ariaPressed: match !== undefined, tabIndex: 0 });
  }

  #fill(group) {
    group.list.querySelector(".more")?.remove();
    for (const match of group.waiting.splice(0, AT_A_TIME)) {
      const button = html(
        "button",
        { type: "button", tabindex: -1, "aria-pressed": false },
        this.#look.written(match),
      );
      if (this.#look.values) button.append(html("small", {}, number(match.points)));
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
