// A form that asks again whenever it changes, and whose answer never passes for a later one's.

import { all, controlOf, fieldsOf, html, present } from "./dom.js";
import { isVersion1, leftOutOfLink, readLink, writeDraft, writeLink } from "./link.js";
import { showProblem } from "./problem.js";

const PAUSE = 350; // milliseconds without typing, before asking
const SAME_EDIT = 3000; // typing that goes on within this is one step for Back

/** @param {Event & {inputType?: string, data?: string | null}} event */
export const isTyping = ({ inputType = "", data }) =>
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
  /** @type {AbortController | undefined} */
  #pending;
  /** @type {number | undefined} */
  #typing;
  /** @type {number | undefined} */
  #saving;
  /** @type {string | undefined} */
  #link;
  /** @type {{field?: HTMLInputElement, time?: number, typed?: boolean}} */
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
  isVersion1 = false;

  /**
   * `ask(values, signal)` fetches an answer, and `show(answer)` draws it in `result`.
   * @param {HTMLFormElement} form
   * @param {HTMLElement} result
   * @param {(values: Values, signal: AbortSignal) => Promise<Answer>} ask
   * @param {(answer: Answer) => void} show
   */
  constructor(form, result, ask, show) {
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

  // The reader calls this once an old link's words are sure to mean what they did.
  migrated() {
    this.isVersion1 = false;
    this.#save(false);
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

  async refresh() {
    this.#retire();
    this.#pending = new AbortController();
    const { signal } = this.#pending;
    try {
      const answer = await this.#ask(this.values, signal);
      if (signal.aborted) return;
      this.#setStale(false);
      this.#show(answer);
      this.#answered = this.#state;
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
    const blamed = this.#field((field ?? "").replace(/_text$/, ""));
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

  get #state() {
    return {
      ...this.values,
      ...Object.fromEntries(Object.entries(this.view).filter(([, value]) => value !== null)),
    };
  }

  /** @param {Event} event */
  #edited(event) {
    const [last, field, time] = [this.#edit, controlOf(event), event.timeStamp];
    if (!field.name) return;
    this.#edit = { field, time, typed: isTyping(event) };
    if (this.#typing)
      writeDraft(this.values); // a link may not be rewritten at every keystroke
    else
      this.#begin(
        this.#edit.typed &&
          last.typed &&
          last.field === field &&
          time < (last.time ?? 0) + SAME_EDIT,
      );
    this.#retire();
    this.#typing = setTimeout(
      () => this.changed(),
      field.matches("textarea, [type=text], [type=number]") ? PAUSE : 0,
    );
  }

  /**
   * Each question that had an answer is one step for Back. Half-typed ones are not.
   * @param {boolean | undefined} continuing
   */
  #begin(continuing) {
    if (this.#answered && !location.hash) writeLink(this.#answered, false);
    [this.view, this.isVersion1] = [{}, false];
    this.#save(this.#answered !== null && !continuing);
    this.#answered = null;
  }

  /** @param {boolean} pageIsLoading */
  #open(pageIsLoading) {
    this.#retire();
    const { state, lost } = readLink(pageIsLoading);
    this.isVersion1 = isVersion1(state);
    this.#form.reset();
    [this.view, this.#edit, this.#answered, this.#link] = [{}, {}, null, location.hash];
    // A link that names no language must mean the same in everyone's browser.
    if (state) fieldsOf(this.#form).language.value = "";
    /** @type {[Element, string] | null} */
    let unknown = null;
    for (const [name, value] of Object.entries(state ?? {})) {
      const field = this.#field(name);
      if (!field) this.view[name] = value;
      else if (field.type === "checkbox") field.checked = value === "on";
      else fieldsOf(this.#form)[name].value = value;
      if (field?.matches("select") && field.value !== value) unknown ??= [field, value];
    }
    this.#noteLeftOut();
    this.#form.dispatchEvent(new Event("opened"));
    if (!lost.length && !unknown) {
      if (state && pageIsLoading && !this.isVersion1) this.#save(false);
      else writeDraft(state);
      return this.refresh();
    }
    this.#result.ariaBusy = "false";
    if (unknown)
      return showProblem(
        `This link asks for “${unknown[1].slice(0, 40)}”, which is not here. Choose another.`,
        unknown[0],
      );
    this.#field(lost[0])?.closest("[hidden]")?.removeAttribute("hidden");
    return showProblem(
      "This text was too long for the link, and is not in this browser. Paste it here.",
      this.#field(lost[0]),
    );
  }

  /** @param {boolean} asNewEntry */
  #save(asNewEntry) {
    writeLink(this.#state, asNewEntry);
    this.#link = location.hash;
    this.#noteLeftOut();
  }

  #noteLeftOut() {
    for (const note of this.#form.querySelectorAll(".unlinked")) note.remove();
    for (const name of leftOutOfLink(this.values)) {
      const note = "This is too long for a link, so the link lacks it. It is kept in this browser.";
      this.#field(name)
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
