// What people paste. The server reads it; this shares it among the boxes, shows what was read, and
// lets the user overrule that.

import { $, fieldsOf, html, plural, present, targetOf } from "./dom.js";
import { version1Entries } from "./link.js";
import { isTyping } from "./question.js";
import { post } from "./server.js";

/** @typedef {"values" | "changed" | "migrated" | "isVersion1" | "wasEdited"} QuestionParts */

const MOST_SHOWN = 300;
const OVERRULINGS = ["column", "layout", "restore", "remove"];
/** @type {Record<string, string>} */
const LAYOUTS = {
  columns: "A column each",
  rows: "A row each",
  pairs: "Theme and word",
  blocks: "Titled blocks",
  sheets: "A sheet each",
};
/** @type {Record<string, string>} */
const QUESTIONS = { column: "Words in column", layout: "Themes", sheet: "Sheet" };

/**
 * @param {HTMLSelectElement} select
 * @param {Reply.Menus["languages"]} languages
 */
export function offerLanguages(select, languages) {
  const preferred = navigator.languages.map((tag) => tag.split("-")[0].replace(/^n[on]$/, "nb"));
  const start = Object.hasOwn(languages, preferred[0]) ? preferred[0] : "";
  const names = [["", "Any"], ...Object.entries(languages).map(([code, { name }]) => [code, name])];
  select.append(
    ...names.map(([code, name]) => new Option(name, code, code === start, code === start)),
  );
}

/**
 * A question is a row of buttons, each with the `name` of the option that it answers.
 * @param {Reply.Choice} choice
 * @param {string | undefined} chosen
 */
export const choiceButtons = ({ option, values }, chosen) => [
  QUESTIONS[option],
  ...values.map((value) =>
    html(
      "button",
      { type: "button", value, "data-option": option, "aria-pressed": value === chosen },
      (option === "layout" && LAYOUTS[value]) || value,
    ),
  ),
];

/** @param {...(string | null | undefined)} notes */
export const sentences = (...notes) =>
  notes
    .flatMap((each) => each || [])
    .map((each) => `${each[0].toUpperCase()}${each.slice(1)}.`)
    .join(" ");

/**
 * A field of a link holds these one to a line.
 * @param {string} text
 */
const listed = (text) => text.split("\n").filter(Boolean);

export class Reader {
  #form;
  #question;
  #onPaste;
  /** @type {string | null} */
  #title = null;
  /** @type {string | null} */
  #focus = null;
  /** @type {{clues?: boolean, themes?: boolean}} */
  mode = {}; // `clues` and `themes`, where the page wants those

  /**
   * `onPaste(reading, box)` is called when a paste has been shared out.
   * @param {HTMLFormElement} form
   * @param {Pick<import("./question.js").Question<unknown>, QuestionParts>} question
   * @param {(reading: Reply.Pasted, box: HTMLTextAreaElement) => void} [onPaste]
   */
  constructor(form, question, onPaste = () => {}) {
    this.#form = form;
    this.#question = question;
    this.#onPaste = onPaste;
    $("reading").append(
      html("p", { id: "taken", class: "note", role: "status" }),
      html("div", {
        id: "columns",
        class: "chips choice",
        role: "group",
        "aria-label": "How to read it",
        hidden: "",
      }),
      html("ul", {
        id: "entries",
        class: "chips",
        "aria-label": "The words as they were read. Press one to remove it",
      }),
      html("ul", {
        id: "left-out",
        class: "chips",
        "aria-label": "What was left out. Press one to make it a word",
      }),
      ...OVERRULINGS.map((name) => html("textarea", { name, hidden: "" })),
      html(
        "label",
        { class: "check", hidden: "" },
        html("input", { type: "checkbox", name: "names" }),
        "Keep names and abbreviations",
      ),
    );
    const { board, words, title } = fieldsOf(form);
    for (const box of [board, words].filter(Boolean)) {
      /** @type {number | undefined} */
      let sharing;
      box.addEventListener("input", (event) => {
        if (box === words) this.#setStale(true);
        if (isTyping(event)) return;
        if (box === words) this.forget();
        // Text that a keyboard inserts comes as an event for each line.
        clearTimeout(sharing);
        sharing = setTimeout(() => this.#share(box, true));
      });
    }
    // A worksheet may also be typed.
    board?.addEventListener(
      "change",
      () => board.value.includes("\n") && this.#share(board, false),
    );
    // A box of one line would run the lines together.
    title?.addEventListener("paste", (event) => {
      const text = present(event.clipboardData).getData("text");
      if (!text.trim().includes("\n")) return;
      event.preventDefault();
      words.value = text;
      words.dispatchEvent(new InputEvent("input", { bubbles: true, inputType: "insertFromPaste" }));
    });
    $("reading").addEventListener("click", (event) =>
      this.#overrule(targetOf(event).closest("button")),
    );
  }

  // What was read in one text, and decided about it, does not hold for the next.
  forget() {
    for (const id of ["taken", "columns", "entries", "left-out"]) $(id).replaceChildren();
    for (const name of OVERRULINGS) fieldsOf(this.#form)[name].value = "";
  }

  get #howToRead() {
    const { language, column, layout, names, restore, remove } = this.#question.values;
    const always = {
      language: language || null,
      column: column || null,
      restore: listed(restore),
      remove: listed(remove),
    };
    return {
      ...always,
      ...(this.mode.themes ? { layout: layout || null } : { names: names === "on" }),
    };
  }

  /** @param {HTMLButtonElement | null} button */
  #overrule(button) {
    if (!button) return;
    const option = present(button.dataset.option);
    const fields = fieldsOf(this.#form);
    const opposite = { restore: fields.remove, remove: fields.restore }[option];
    if (!opposite) fields[option].value = button.value;
    else if (listed(opposite.value).includes(button.value))
      opposite.value = listed(opposite.value)
        .filter((each) => each !== button.value)
        .join("\n");
    else fields[option].value += `\n${button.value}`;
    if (option === "restore" && fields.title?.value === button.value) fields.title.value = "";
    this.#focus = button.value;
    this.#question.changed();
  }

  /**
   * @param {string} text
   * @param {string} expect
   * @param {object} [more]
   * @param {AbortSignal} [signal]
   */
  #read(text, expect, more, signal) {
    return post(
      "api/read",
      { text, expect, ...this.#howToRead, ...this.mode, ...more },
      signal,
    ).catch((error) => Promise.reject(Object.assign(error, { field: error.field && expect })));
  }

  /**
   * @param {HTMLTextAreaElement} box
   * @param {boolean} wasPasted
   */
  async #share(box, wasPasted) {
    const { board, words, title } = fieldsOf(this.#form);
    const text = box.value;
    // If this fails, so does the question, which says why.
    const reading = await this.#read(text, box.name).catch(() => null);
    if (!reading || box.value !== text || !(wasPasted || reading.words_text)) return;
    const before = JSON.stringify(this.#question.values);
    if (title && (reading.title || (this.#hasNoTitleOfItsOwn && !this.#isTheExample)))
      this.#takeTitle(reading);
    // A list alone stays as it was pasted, so that all that was left out of it can be restored.
    if (board && (box === words ? reading.board : reading.words_text)) {
      [box.value, board.value] = ["", reading.board_text ?? (box === board ? "" : board.value)];
      if (reading.words_text) words.value = reading.board ? reading.words_text : text;
      this.forget();
    }
    if (!reading.problem) this.#onPaste(reading, box);
    if (JSON.stringify(this.#question.values) !== before) this.#question.changed();
  }

  /** @param {Partial<Reply.Pasted>} reading */
  #takeTitle(reading) {
    const { title } = fieldsOf(this.#form);
    title.value = this.#title = (reading.title ?? "").slice(0, title.maxLength);
  }

  get #hasNoTitleOfItsOwn() {
    const { title } = fieldsOf(this.#form);
    return [title.defaultValue, this.#title, ""].includes(title.value);
  }

  get #isTheExample() {
    const { words } = fieldsOf(this.#form);
    return words.value.includes(words.defaultValue);
  }

  /**
   * An old link's words are spelled out, if today they would be read in another way.
   * @param {AbortSignal} signal
   */
  async #migrate(signal) {
    const { words, names } = fieldsOf(this.#form);
    const entries = version1Entries(words.value);
    if (
      JSON.stringify((await this.#read(words.value, "words", {}, signal)).words) !==
      JSON.stringify(entries)
    ) {
      words.value = JSON.stringify(entries, null, 1);
      names.checked = true;
    }
    this.#question.migrated();
  }

  /**
   * Lists the entries in the box of words, as `rules` will use them, and gives a request's fields
   * for them.
   * @param {string} rules
   * @param {AbortSignal} signal
   */
  async show(rules, signal) {
    const { words, names, title, column, layout } = fieldsOf(this.#form);
    if (this.#question.isVersion1) await this.#migrate(signal);
    const text = words.value;
    /** @type {Partial<Reply.Pasted> & Pick<Reply.Pasted, "parts">} */
    const reading = text.trim()
      ? await this.#read(text, "words", { rules }, signal)
      : { parts: [] };
    const choices = reading.choice ? [reading.choice] : [];
    if (column.value && reading.choice?.option !== "column")
      choices.push({ option: "column", values: [column.value, ""] });
    if (layout.value && this.mode.themes && reading.choice?.option !== "layout")
      choices.push({ option: "layout", values: Object.keys(LAYOUTS).slice(0, -1) });
    $("columns").hidden = !choices.length;
    $("columns").replaceChildren(
      ...choices.flatMap((each) =>
        choiceButtons(each, fieldsOf(this.#form)[each.option].value || each.taken),
      ),
    );
    for (const button of $("columns").querySelectorAll("[value='']"))
      button.textContent = "Choose again";
    present(names.parentElement).hidden = !(
      names.checked || reading.left_out?.some(({ kind }) => kind === "name")
    );
    // The old entries stay, dimmed, so that the page does not jump as an error comes and goes.
    const isRead = Boolean(reading.words || reading.themes?.length || reading.parts.length);
    this.#setStale(!isRead);
    if (isRead) this.#list(reading);
    const wasTyped = title && reading.title && this.#question.wasEdited;
    if (wasTyped && this.#hasNoTitleOfItsOwn) this.#takeTitle(reading);
    return { words_text: text, ...this.#howToRead };
  }

  /** @param {boolean} stale */
  #setStale(stale) {
    for (const id of ["taken", "entries", "left-out"]) $(id).classList.toggle("stale", stale);
  }

  /** @param {Partial<Reply.Pasted> & Pick<Reply.Pasted, "parts">} reading */
  #list({ words, clues = {}, themes = [], parts, note, hint }) {
    /** @type {(option: string, value: string, label: string, ...inside: Child[]) => HTMLElement} */
    const chip = (option, value, label, ...inside) =>
      html(
        "li",
        { dir: "auto" },
        html(
          "button",
          { type: "button", value, "data-option": option, title: label, "aria-label": label },
          ...inside,
        ),
      );
    const groups = themes.length ? themes : [{ title: "", words: words ?? [], clues }];
    const chips = groups.flatMap((group) => [
      ...(group.title ? [() => html("li", { class: "theme", dir: "auto" }, group.title)] : []),
      ...group.words.map((word) => () => {
        const clue = Object.hasOwn(group.clues ?? {}, word) ? group.clues[word] : "";
        return chip(
          "remove",
          word,
          `Remove ${word}`,
          word,
          ...(this.mode.clues
            ? [html("small", { class: clue ? "" : "lacking" }, clue || "no clue")]
            : []),
        );
      }),
    ]);
    const rest = chips.length - MOST_SHOWN;
    $("entries").replaceChildren(
      ...chips.slice(0, MOST_SHOWN).map((make) => make()),
      ...(rest > 0 ? [html("li", { class: "more" }, `and ${plural(rest, "other")}`)] : []),
    );
    $("left-out").replaceChildren(
      ...parts
        .filter(({ restorable }) => restorable)
        .map(({ kind, text, line }) =>
          chip(
            "restore",
            text,
            `Make ${text} a word`,
            text,
            html(
              "small",
              {},
              `${kind.replace(/^entry that you /, "")}${line ? `, line ${line}` : ""}`,
            ),
          ),
        ),
    );
    $("taken").textContent = sentences(words && `read ${plural(words.length, "word")}`, note, hint);
    // The pressed chip has been replaced, and the keyboard should go with it.
    [...$("reading").querySelectorAll("button")]
      .find(({ value }) => value === this.#focus)
      ?.focus({ preventScroll: true });
    this.#focus = null;
  }
}
