// What people paste. The server reads it; this shares it among the boxes, and shows what was read.

import { $, html, plural } from "./dom.js";
import { version1Entries } from "./link.js";
import { isTyping } from "./question.js";
import { post } from "./server.js";

const MOST_SHOWN = 60;

export function offerLanguages(select, languages) {
  const preferred = navigator.languages.map((tag) => tag.split("-")[0].replace(/^n[on]$/, "nb"));
  const start = Object.hasOwn(languages, preferred[0]) ? preferred[0] : "";
  const names = [["", "Any"], ...Object.entries(languages).map(([code, { name }]) => [code, name])];
  select.append(...names.map(([code, name]) => new Option(name, code, code === start, code === start)));
}

// The fields of a request that say how to read its text.
const howToRead = ({ language, column, names }) =>
  ({ language: language || null, column: column || null, names: names === "on" });

export class Reader {
  #form; #question; #onWords; #shared;
  enabled = true; // otherwise a pasted text stays as it is

  // `onWords()` is called when a paste has filled the box of words.
  constructor(form, question, onWords = () => {}) {
    [this.#form, this.#question, this.#onWords] = [form, question, onWords];
    $("reading").append(
      html("p", { id: "taken", class: "note", role: "status" }),
      html("ul", { id: "entries", class: "chips", "aria-label": "The words as they were read" }),
      html("div", { id: "columns", class: "chips", role: "group", "aria-label": "Which column holds the words", hidden: "" }),
      html("input", { type: "text", name: "column", hidden: "" }),
      html("label", { class: "check", hidden: "" }, html("input", { type: "checkbox", name: "names" }), "Keep names and abbreviations"),
    );
    const { board, words, title, column } = form.elements;
    for (const box of [board, words].filter(Boolean)) {
      box.addEventListener("input", (event) => {
        if (box === words) this.#setStale(true);
        if (isTyping(event) || !this.enabled) return;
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

  #read(text, expect, more, signal) {
    return post("api/read", { text, expect, ...howToRead(this.#question.values), ...more }, signal)
      .catch((error) => Promise.reject(Object.assign(error, { field: error.field && expect })));
  }

  async #share(box) {
    const { board, words, title } = this.#form.elements;
    const text = box.value;
    // If this fails, so does the question, which says why.
    const reading = await this.#read(text, box.name).catch(() => null);
    if (!reading || box.value !== text) return;
    // A table stays whole, so that another column can be chosen, and so do meanings, which may be clues.
    const hasMore = reading.columns.length > 1 || reading.left_out?.some(({ kind }) => kind === "meaning" && title);
    const tidied = hasMore && !reading.board ? text : reading.words_text;
    const parts = [[board, reading.board_text], [words, reading.words_text && tidied], [title, reading.title]]
      .filter(([field, value]) => field && value);
    if (parts.every(([field]) => field === box)) return;
    box.value = "";
    for (const [field, value] of parts) field.value = value;
    this.#shared = tidied === text ? null : { text: words.value, note: reading.note };
    if (reading.words_text) this.#onWords();
    this.#question.changed();
  }

  // An old link's words are spelled out, if today they would be read in another way.
  async #migrate(signal) {
    const { words, names } = this.#form.elements;
    const entries = version1Entries(words.value);
    if (JSON.stringify((await this.#read(words.value, "words", {}, signal)).words) !== JSON.stringify(entries)) {
      words.value = JSON.stringify(entries, null, 1);
      names.checked = true;
    }
    this.#question.migrated();
  }

  // Lists the entries in the box of words, as `rules` will use them, and gives a request's fields for them.
  async show(rules, signal) {
    const { words, column, names } = this.#form.elements;
    if (this.#question.isVersion1) await this.#migrate(signal);
    const text = words.value;
    const reading = text.trim() ? await this.#read(text, "words", { rules }, signal) : { columns: [] };
    const choices = reading.columns.length > 1 || column.value ? [...reading.columns, "all"] : [];
    $("columns").hidden = !choices.length;
    $("columns").replaceChildren("Column", ...choices.map((value) =>
      html("button", { type: "button", value, "aria-pressed": value === column.value }, value)));
    names.parentElement.hidden = !(names.checked || reading.left_out?.some(({ kind }) => kind === "name"));
    // The old entries stay, dimmed, so that the page does not jump as an error comes and goes.
    this.#setStale(!reading.words);
    if (reading.words) this.#list(reading, text);
    return { words_text: text, ...howToRead(this.#question.values) };
  }

  #setStale(stale) {
    for (const id of ["taken", "entries"]) $(id).classList.toggle("stale", stale);
  }

  #list({ words: entries, note, hint }, text) {
    const rest = entries.length - MOST_SHOWN;
    $("entries").replaceChildren(
      ...entries.slice(0, MOST_SHOWN).map((entry) => html("li", { dir: "auto" }, entry)),
      ...(rest > 0 ? [html("li", { class: "more" }, `and ${plural(rest, "other")}`)] : []),
    );
    const notes = [`read ${plural(entries.length, "word")}`, this.#shared?.text === text && this.#shared.note, note, hint];
    $("taken").textContent = notes.filter(Boolean).map((each) => `${each[0].toUpperCase()}${each.slice(1)}.`).join(" ");
  }
}
