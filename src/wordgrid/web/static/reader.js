// What people paste. The server reads it; this shares it among the boxes, and shows what was read.

import { $, html, plural } from "./dom.js";
import { post } from "./question.js";

const MOST_SHOWN = 60;

const isTyping = ({ inputType, data }) =>
  /^(delete|history)|LineBreak|Composition/.test(inputType) || (inputType === "insertText" && data?.length === 1);

export function offerLanguages(select, languages) {
  const preferred = navigator.languages.map((tag) => tag.split("-")[0].replace(/^n[on]$/, "nb"));
  const start = Object.hasOwn(languages, preferred[0]) ? preferred[0] : "";
  const names = [["", "Any"], ...Object.entries(languages).map(([code, { name }]) => [code, name])];
  select.append(...names.map(([code, name]) => new Option(name, code, code === start, code === start)));
}

// The fields of a request that say how to read its text.
export const howToRead = ({ language, column, names }) =>
  ({ language: language || null, column: column || null, names: names === "on" });

export class Reader {
  #form; #question; #onWords; #shared;

  // `onWords()` is called when a paste has filled the box of words.
  constructor(form, question, onWords = () => {}) {
    [this.#form, this.#question, this.#onWords] = [form, question, onWords];
    const { board, words, title, column } = form.elements;
    for (const box of [board, words].filter(Boolean)) {
      box.addEventListener("input", (event) => {
        if (isTyping(event)) return;
        column.value = "";
        this.#share(box);
      });
    }
    // A box of one line would run the lines together.
    title?.addEventListener("paste", (event) => {
      const text = event.clipboardData.getData("text");
      if (!text.trim().includes("\n")) return;
      event.preventDefault();
      words.value = text;
      words.dispatchEvent(new InputEvent("input", { bubbles: true, inputType: "insertFromPaste" }));
    });
    $("columns").addEventListener("click", ({ target }) => {
      if (!target.matches("button")) return;
      column.value = target.value;
      question.changed();
      this.#share(words);
    });
  }

  async #read(text, expect, more, signal) {
    return (await post("api/read", { text, expect, ...howToRead(this.#question.values), ...more }, signal)).json();
  }

  async #share(box) {
    const { board, words, title } = this.#form.elements;
    const text = box.value;
    // If this fails, so does the question, which says why.
    const reading = await this.#read(text, box.name).catch(() => null);
    if (!reading || box.value !== text) return;
    // A table stays whole, so that another column can be chosen.
    const tidied = reading.columns.length > 1 && !reading.board ? text : reading.words_text;
    const parts = [[board, reading.board_text], [words, reading.words_text && tidied], [title, reading.title]]
      .filter(([field, value]) => field && value);
    if (parts.every(([field]) => field === box)) return;
    box.value = "";
    for (const [field, value] of parts) field.value = value;
    this.#shared = tidied === text ? null : { text: words.value, note: reading.note };
    if (reading.words_text) this.#onWords();
    this.#question.changed();
  }

  // Lists the entries in the box of words, as `rules` will use them.
  async show(rules, signal) {
    const { words, column, names } = this.#form.elements;
    const text = words.value;
    const reading = text.trim() ? await this.#read(text, "words", { rules }, signal) : { columns: [] };
    const entries = reading.words ?? [];
    const rest = entries.length - MOST_SHOWN;
    $("entries").replaceChildren(
      ...entries.slice(0, MOST_SHOWN).map((entry) => html("li", { dir: "auto" }, entry)),
      ...(rest > 0 ? [html("li", { class: "more" }, `and ${plural(rest, "other")}`)] : []),
    );
    const notes = [this.#shared?.text === text && this.#shared.note, reading.note, reading.hint].filter(Boolean);
    $("taken").textContent = [
      ...(entries.length ? [`Read ${plural(entries.length, "word")}`] : []),
      ...notes.map((note) => note[0].toUpperCase() + note.slice(1)),
    ].map((sentence) => `${sentence}.`).join(" ");
    const choices = reading.columns.length > 1 || column.value ? [...reading.columns, "all"] : [];
    $("columns").hidden = !choices.length;
    $("columns").replaceChildren("Column", ...choices.map((value) =>
      html("button", { type: "button", value, "aria-pressed": value === column.value }, value)));
    names.parentElement.hidden = !(names.checked || reading.left_out?.some(({ kind }) => kind === "name"));
  }
}
