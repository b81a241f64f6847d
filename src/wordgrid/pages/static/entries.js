// The table of entries, in which each word, clue and theme can be changed or deleted.

import { entriesOf, onOneLine } from "./content.js";
import { all, html, number, present } from "./dom.js";

const AT_A_TIME = 300;

export class EntryTable {
  #element;
  #onTyped;
  #onChanged;
  /** @type {Content | null} */
  #content = null;
  #looks = { clues: false, themes: false };
  #shown = AT_A_TIME;

  /**
   * @param {HTMLElement} element
   * @param {(content: Content) => void} onTyped Is called at each keystroke in a cell.
   * @param {(content: Content, said: string) => void} onChanged Is called when rows come or go.
   */
  constructor(element, onTyped, onChanged) {
    this.#element = element;
    this.#onTyped = onTyped;
    this.#onChanged = onChanged;
  }

  /**
   * @param {Content} content
   * @param {{clues: boolean, themes: boolean}} looks Which of these are in use.
   */
  draw(content, looks) {
    const isDrawn =
      content.entries === this.#content?.entries &&
      looks.clues === this.#looks.clues &&
      looks.themes === this.#looks.themes;
    this.#content = content;
    this.#looks = looks;
    if (!isDrawn) this.#rebuild();
  }

  get #entries() {
    return present(this.#content).entries;
  }

  #rebuild() {
    const entries = this.#entries;
    const { clues, themes } = this.#looks;
    // Clues that are not in use stay in view, since they are kept.
    const hasClues = clues || entries.some(({ clue }) => clue);
    const shown = [...entries.keys()].slice(0, this.#shown);
    const groups = Map.groupBy(shown, (at) => (themes ? entries[at].theme : ""));
    const rows = [...groups].flatMap(([theme, own]) => [
      ...(themes ? [this.#themeRow(theme)] : []),
      ...own.map((at) => this.#row(at, hasClues)),
    ]);
    if (entries.length > shown.length) {
      const rest = `Show more of the other ${number(entries.length - shown.length)}`;
      rows.push(
        html(
          "li",
          { class: "whole" },
          this.#button(rest, rest, () => this.#showMore()),
        ),
      );
    }
    if (themes) {
      const add = this.#button("Add a theme", "Add a theme", () => this.#addTheme());
      rows.push(html("li", { class: "whole" }, add));
    }
    this.#element.replaceChildren(...rows);
    this.#element.classList.toggle("with-clues", hasClues);
    this.#element.classList.toggle("clues-unused", !clues);
  }

  #showMore() {
    this.#shown += AT_A_TIME;
    this.#rebuild();
  }

  /**
   * @param {string} text
   * @param {string} label
   * @param {() => void} onClick
   */
  #button(text, label, onClick) {
    const button = html("button", { type: "button", "aria-label": label, title: label }, text);
    button.addEventListener("click", onClick);
    return button;
  }

  /**
   * @param {keyof Entry} column
   * @param {string} value
   * @param {(text: string) => Partial<Content>} edit
   */
  #cell(column, value, edit) {
    const input = html("input", {
      type: "text",
      class: column,
      "aria-label": column.replace(/^./, (first) => first.toUpperCase()),
      placeholder: column,
      dir: "auto",
      autocapitalize: "off",
    });
    const fit = () => input.setAttribute("size", String(Math.max(input.value.length, 4)));
    input.value = value;
    fit();
    input.addEventListener("input", () => {
      fit();
      // The table already shows this, so it is not drawn again and the cell keeps the focus.
      this.#content = { ...present(this.#content), ...edit(onOneLine(input.value)) };
      this.#onTyped(this.#content);
    });
    return input;
  }

  /**
   * @param {number} at
   * @param {boolean} hasClues
   */
  #row(at, hasClues) {
    const entry = this.#entries[at];
    /** @param {"word" | "clue"} column */
    const cell = (column) =>
      this.#cell(column, entry[column], (text) => ({
        entries: this.#entries.with(at, { ...this.#entries[at], [column]: text }),
      }));
    const remove = this.#button("×", `Remove ${entry.word}`, () => {
      this.#change(this.#entries.toSpliced(at, 1), `Removed ${this.#entries[at].word}.`);
      // The pressed button has gone, and the keyboard should stay in the table.
      const rows = all(this.#element, "[data-at] button");
      (rows[at] ?? rows.at(-1))?.focus({ preventScroll: true });
    });
    return html("li", { "data-at": at }, cell("word"), ...(hasClues ? [cell("clue")] : []), remove);
  }

  /** @param {string} theme */
  #themeRow(theme) {
    const own = new Set(
      [...this.#entries.keys()].filter((at) => this.#entries[at].theme === theme),
    );
    const [first] = own;
    const { details } = present(this.#content);
    const itsDetails = Object.hasOwn(details, theme) ? details[theme] : null;
    const title = this.#cell("theme", theme, (text) => ({
      entries: this.#entries.map((entry, at) => (own.has(at) ? { ...entry, theme: text } : entry)),
      details: itsDetails ? { ...details, [text]: itsDetails } : details,
    }));
    const add = this.#button("+", `Add a word to ${theme}`, () =>
      this.#addRow(Math.max(...own) + 1, this.#entries[first].theme),
    );
    const remove = this.#button("×", `Remove the theme ${theme}`, () =>
      this.#change(
        this.#entries.filter((_, at) => !own.has(at)),
        `Removed ${this.#entries[first].theme}.`,
      ),
    );
    const said = Object.entries(itsDetails ?? {}).map(([name, text]) => `${name}: ${text}`);
    const small = said.length ? [html("small", {}, said.join(" · "))] : [];
    return html("li", { class: "whole theme" }, title, add, remove, ...small);
  }

  #addTheme() {
    const themes = new Set(this.#entries.map(({ theme }) => theme));
    let count = themes.size + 1;
    while (themes.has(`Theme ${count}`)) count++;
    this.#addRow(this.#entries.length, `Theme ${count}`);
  }

  /**
   * @param {number} at
   * @param {string} theme
   */
  #addRow(at, theme) {
    this.#shown = Math.max(this.#shown, at + 1);
    this.#change(this.#entries.toSpliced(at, 0, ...entriesOf([""], {}, theme)), "Added a row.");
    all(this.#element, `[data-at="${at}"] input`)[0]?.focus();
  }

  /**
   * @param {Entry[]} entries
   * @param {string} said
   */
  #change(entries, said) {
    this.#onChanged({ ...present(this.#content), entries }, said);
  }
}
