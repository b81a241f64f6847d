// A round's lists of words: those that were found and, once it is over, those that were missed.

import { $, all, html, present, targetOf } from "./dom.js";
import { count, labelled, say, written } from "./phrases.js";
import { letters } from "./round.js";

/** @typedef {import("./round.js").Find} Find */

/**
 * Each list of words is one stop for Tab, and the arrows move within it.
 * @param {KeyboardEvent} event
 */
function moveAlongList(event) {
  const chip = targetOf(event);
  const chips = all(present(chip.parentElement), "button");
  const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
  const next = step && chips[chips.indexOf(chip) + step];
  if (!next) return;
  chip.tabIndex = -1;
  next.tabIndex = 0;
  next.focus();
  next.click();
}

export class RoundLists {
  #onChoice;
  #isOver = false;
  /** @type {Reply.PlayableWord | undefined} */
  #justFound;

  /** @param {(find: Find) => void} onChoice */
  constructor(onChoice) {
    this.#onChoice = onChoice;
    $("lists").addEventListener("keydown", moveAlongList);
  }

  /**
   * @param {import("./round.js").Round} round
   * @param {boolean} isOver
   * @param {Reply.PlayableWord} [justFound] It is marked as new.
   */
  draw(round, isOver, justFound) {
    this.#isOver = isOver;
    this.#justFound = justFound;
    const latestFirst = round.found.reverse();
    const own = latestFirst.filter(({ entry }) => round.required.has(entry));
    own.sort((a, b) => letters(a.entry.word) - letters(b.entry.word));
    const bonus = latestFirst.filter(({ entry }) => !round.required.has(entry));
    /** @param {Reply.PlayableWord[]} entries */
    const revealed = (entries) => (isOver ? entries.map((entry) => ({ ...entry, entry })) : []);
    this.#fill("found", "words", own);
    this.#fill("bonus", "bonuses", bonus);
    this.#fill("near", "near", revealed(round.nearMisses));
    this.#fill("missed", "missed", revealed(round.missed));
  }

  chooseTheFirst() {
    all($("lists"), "[role=toolbar] button")[0]?.click();
  }

  /**
   * @param {"found" | "bonus" | "missed" | "near"} id
   * @param {string} title
   * @param {Find[]} finds
   */
  #fill(id, title, finds) {
    $(id).parentElement.hidden = !finds.length;
    $(`${id}-title`).textContent = labelled(title, count(finds.length));
    $(id).replaceChildren(
      ...finds.flatMap((find, at) => {
        const button = this.#chip(find, this.#isOver && at === 0);
        const length = letters(find.entry.word);
        const startsAGroup = id === "found" && length !== letters(finds[at - 1]?.entry.word ?? "");
        const label = html("span", { class: "length" }, say("long", { n: count(length) }));
        return startsAGroup ? [label, button] : [button];
      }),
    );
  }

  /**
   * @param {Find} find
   * @param {boolean} isTabStop
   */
  #chip(find, isTabStop) {
    const button = html(
      "button",
      { type: "button", tabindex: isTabStop ? 0 : -1 },
      written(find.entry),
      html("small", {}, count(find.points)),
    );
    button.classList.toggle("new", find.entry === this.#justFound);
    button.addEventListener("click", () => {
      $("lists").querySelector("[aria-pressed=true]")?.setAttribute("aria-pressed", "false");
      button.ariaPressed = "true";
      this.#onChoice(find);
    });
    return button;
  }
}
