// A page's content and its form of options. It asks again whenever they change, and its answer
// never passes for a later one's.

import { boardText, contentIn, linkFieldsOf } from "./content.js";
import { $, all, controlOf, fieldsOf, html, present } from "./dom.js";
import { leftOutOfLink, readLink, writeDraft, writeLink } from "./link.js";
import { showProblem } from "./problem.js";

const PAUSE = 350; // milliseconds without typing, before asking
const SAME_EDIT = 3000; // typing that goes on within this is one step for Back
const VIEW_FIELDS = ["step", "word", "cell"];

/** @param {Event & {inputType?: string, data?: string | null}} event */
const isTyping = ({ inputType = "", data }) =>
  /^(delete|history)|LineBreak|Composition/.test(inputType) ||
  (inputType === "insertText" && data?.length === 1);

// Not an error: the form just does not hold a whole question yet.
export class Unfinished extends Error {}

/** @template Answer */
export class Question {
  #form;
  #result;
  #ask;
  #show;
  #exampleAnswer;
  /** @type {AbortController | undefined} */
  #pending;
  /** @type {number | undefined} */
  #typing;
  /** @type {number | undefined} */
  #saving;
  /** @type {string | undefined} */
  #link;
  /** @type {{field?: HTMLElement, time?: number, typed?: boolean}} */
  #edit = {}; // the latest: its field, its time, and whether it was a keystroke
  /** @type {LinkState | null} */
  #answered = null; // the state of this entry of the history, once it has had an answer
  /** @type {HTMLElement | null} */
  #focus = null;
  #typedAt = -Infinity;
  /**
   * What else the link holds, such as the step or the chosen word.
   * @type {{step?: string | number, word?: string | null, cell?: string | null} & LinkState}
   */
  view = {};
  /**
   * Turns any text that waits into content, before the question is asked.
   * @type {(signal: AbortSignal) => Promise<void>}
   */
  prepare = async () => {};

  /**
   * @param {HTMLFormElement} form
   * @param {HTMLElement} result
   * @param {object} page
   * @param {Content[]} page.examples It opens on the first.
   * @param {() => Answer | undefined} [page.exampleAnswer] The first one's, if that is known.
   * @param {() => void} page.draw Shows the content, and the parts of the form that go with it.
   * @param {(values: Values, signal: AbortSignal) => Promise<Answer>} page.ask
   * @param {(answer: Answer) => void} page.show Draws an answer in `result`.
   */
  constructor(form, result, { examples, exampleAnswer, draw, ask, show }) {
    this.#exampleAnswer = exampleAnswer;
    this.examples = examples;
    this.content = examples[0];
    this.draw = draw;
    this.#form = form;
    this.#result = result;
    this.#ask = ask;
    this.#show = show;
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.changed();
    });
    form.addEventListener("input", (event) => this.#edited(event));
    addEventListener("hashchange", () => this.#open(false));
  }

  get values() {
    /** @type {Values} */
    const values = {};
    for (const field of /** @type {HTMLInputElement[]} */ (all(this.#form, "[name]"))) {
      if (field.type === "checkbox") values[field.name] = field.checked ? "on" : "";
      else if (field.type !== "radio" || field.checked) values[field.name] = field.value;
    }
    return values;
  }

  // The board's box shows this, unless it holds text that has yet to be read.
  get boardText() {
    const { board } = fieldsOf(this.#form);
    return boardText(this.content.board, board?.rows === 1);
  }

  /**
   * All that a link needs to bring this question back.
   * @returns {Values}
   */
  get state() {
    const { board, words, ...options } = this.values;
    return {
      ...linkFieldsOf(this.content),
      ...(board !== undefined && board !== this.boardText && { board }),
      ...(words && { words }),
      ...options,
    };
  }

  get wasTyped() {
    return Boolean(this.#edit.typed);
  }

  // Aborts once the answer that is shown no longer belongs to the form.
  get signal() {
    return present(this.#pending).signal;
  }

  // As opposed to opened from a link.
  get wasEdited() {
    return this.#edit.field !== undefined;
  }

  start() {
    return this.#open(true);
  }

  // Quick edits by `typing` make one step for Back.
  changed(typing = false) {
    const [last, now] = [this.#typedAt, performance.now()];
    this.#typedAt = typing ? now : -Infinity;
    this.#begin(typing && now < last + SAME_EDIT);
    return this.refresh();
  }

  /**
   * @param {Content} content
   * @param {boolean} [typing]
   */
  change(content, typing) {
    const { board } = fieldsOf(this.#form);
    const boardHasChanged = content.board !== this.content.board;
    this.content = content;
    if (board && boardHasChanged) board.value = this.boardText;
    this.draw();
    return this.changed(typing);
  }

  /**
   * As `change`, for a keystroke in a cell of the table.
   * @param {Content} content
   */
  typed(content) {
    this.content = content;
    this.#afterAPause($("entries"), performance.now(), true, PAUSE);
  }

  /**
   * Sets the content and the form from a `state`. Gives any menu that lacks its value.
   * @param {Values | null} state
   * @returns {[Element, string] | undefined}
   */
  restore(state) {
    const fields = fieldsOf(this.#form);
    this.#form.reset();
    this.view = {};
    this.content = contentIn(state ?? {}, this.examples[0]);
    if (fields.board) fields.board.value = this.boardText;
    // A link that names no language must mean the same in everyone's browser.
    if (state) fields.language.value = "";
    /** @type {[Element, string] | undefined} */
    let unknown;
    for (const [name, value] of Object.entries(state ?? {})) {
      const field = this.#field(name);
      if (!field) {
        if (VIEW_FIELDS.includes(name)) this.view[name] = value;
      } else if (field.type === "checkbox") field.checked = value === "on";
      else fields[name].value = value;
      if (field?.matches("select") && field.value !== value) unknown ??= [field, value];
    }
    this.draw();
    return unknown;
  }

  /** @param {LinkState} view */
  remember(view) {
    if (this.#result.inert) return; // the view belongs to an older question
    Object.assign(this.view, view);
    // Browsers object to a history that is rewritten many times a second.
    this.#saving ??= setTimeout(() => {
      this.#saving = undefined;
      if (location.hash === this.#link) this.#save(false); // or a link has just been followed
    }, 150);
  }

  /** @param {Answer} [known] An answer that need not be asked for. */
  async refresh(known) {
    this.#retire();
    this.#pending = new AbortController();
    const { signal } = this.#pending;
    try {
      await this.prepare(signal);
      if (signal.aborted) return;
      if (location.hash) this.#save(false);
      const answer = known ?? (await this.#ask(this.values, signal));
      if (signal.aborted) return;
      this.#setStale(false);
      this.#show(answer);
      this.#answered = this.#linked;
      showProblem("");
    } catch (thrown) {
      const error = /** @type {Failure} */ (thrown);
      if (signal.aborted) return;
      this.#setStale(true);
      // A field with `data-patient` is often half typed, so its errors wait until it is left.
      const { field, typed } = this.#edit;
      const waits = error.refused && typed && field?.matches("[data-patient]:focus");
      const report = () => this.report(error, field);
      if (waits) field?.addEventListener("blur", report, { signal });
      if (waits || error instanceof Unfinished) showProblem("");
      else report();
      this.#form.dispatchEvent(
        new CustomEvent("unanswered", {
          detail: waits || error instanceof Unfinished ? error.message : "",
        }),
      );
    }
    this.#result.ariaBusy = "false";
  }

  /**
   * Beside the field that the server blames, or else beside `suspect`.
   * @param {Failure} failure
   * @param {Element} [suspect]
   */
  report({ message, field, refused }, suspect) {
    const blamed = this.#field((field ?? "").replace(/_text$/, "").replace("lists", "words"));
    if (refused) showProblem(message, blamed?.closest("[hidden]") === null ? blamed : suspect);
    else showProblem(message, null, this.#result.inert ? () => this.refresh() : null);
  }

  /**
   * @param {string} name
   * @returns {HTMLInputElement | null}
   */
  #field(name) {
    return this.#form.querySelector(`[name="${CSS.escape(name)}"]`);
  }

  /**
   * Where what a link holds under this name is typed.
   * @param {string} name
   */
  #boxFor(name) {
    return this.#field(name) ?? this.#field(name === "tiles" ? "board" : "words");
  }

  get #linked() {
    return {
      ...this.state,
      ...Object.fromEntries(Object.entries(this.view).filter(([, value]) => value !== null)),
    };
  }

  /** @param {Event} event */
  #edited(event) {
    const field = controlOf(event);
    if (!field.name) return;
    // Words that are being typed are no part of the question until they are added.
    if (field.name === "words") {
      writeDraft(this.state);
      return;
    }
    const isText = field.matches("textarea, [type=text], [type=number]");
    const pause = isText && isTyping(event) ? PAUSE : 0;
    this.draw();
    this.#afterAPause(field, event.timeStamp, isTyping(event), pause);
  }

  /**
   * @param {HTMLElement} field
   * @param {number} time
   * @param {boolean} typed
   * @param {number} pause
   */
  #afterAPause(field, time, typed, pause) {
    const last = this.#edit;
    this.#edit = { field, time, typed };
    const goesOn = typed && last.typed && last.field === field;
    // A link may not be rewritten at every keystroke.
    if (this.#typing) writeDraft(this.state);
    else this.#begin(goesOn && time < (last.time ?? 0) + SAME_EDIT);
    this.#retire();
    this.#typing = setTimeout(() => this.changed(), pause);
  }

  /**
   * Each question that had an answer is one step for Back. Half-typed ones are not.
   * @param {boolean | undefined} continuing
   */
  #begin(continuing) {
    if (this.#answered && !location.hash) writeLink(this.#answered, false);
    this.view = {};
    this.#save(this.#answered !== null && !continuing);
    this.#answered = null;
  }

  /** @param {boolean} pageIsLoading */
  #open(pageIsLoading) {
    this.#retire();
    const { state, lost } = readLink(pageIsLoading);
    this.#edit = {};
    this.#answered = null;
    this.#link = location.hash;
    const unknown = this.restore(state);
    this.#noteLeftOut();
    this.#form.dispatchEvent(new CustomEvent("opened", { detail: state }));
    if (!lost.length && !unknown) {
      if (state && !location.hash) this.#save(false);
      else writeDraft(state);
      return this.refresh(state ? undefined : this.#exampleAnswer?.());
    }
    this.#result.ariaBusy = "false";
    if (unknown)
      return showProblem(
        `This link asks for “${unknown[1].slice(0, 40)}”, which is not here. Choose another.`,
        unknown[0],
      );
    const box = this.#boxFor(lost[0]);
    box?.closest("[hidden]")?.removeAttribute("hidden");
    return showProblem(
      "This text was too long for the link, and is not in this browser. Paste it here.",
      box,
    );
  }

  /** @param {boolean} asNewEntry */
  #save(asNewEntry) {
    writeLink(this.#linked, asNewEntry);
    this.#link = location.hash;
    this.#noteLeftOut();
  }

  #noteLeftOut() {
    for (const note of this.#form.querySelectorAll(".unlinked")) note.remove();
    for (const name of leftOutOfLink(this.state)) {
      const note = "This is too long for a link, so the link lacks it. It is kept in this browser.";
      this.#boxFor(name)
        ?.closest(".field")
        ?.append(html("span", { class: "note unlinked", role: "status" }, note));
    }
  }

  #retire() {
    this.#pending?.abort();
    clearTimeout(this.#typing);
    clearTimeout(this.#saving);
    this.#typing = this.#saving = undefined;
    this.#result.ariaBusy = "true";
    this.#setStale(true);
  }

  /**
   * Parts of the answer that stand outside `result` are marked `data-answer`.
   * @param {boolean} stale
   */
  #setStale(stale) {
    const parts = [this.#result, ...all(document, "[data-answer]")];
    if (parts.some((part) => part.contains(document.activeElement)))
      this.#focus = /** @type {HTMLElement} */ (document.activeElement);
    for (const part of parts) {
      part.classList.toggle("stale", stale);
      part.inert = stale;
    }
    for (const button of all(document, "[data-saves]")) button.toggleAttribute("disabled", stale);
    if (stale) return;
    if (document.activeElement === document.body) this.#focus?.focus({ preventScroll: true });
    this.#focus = null;
  }
}
