// A form whose whole state is spelled out in the URL, and which asks again whenever it changes.

import { $ } from "./dom.js";

export async function post(path, body, signal) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(path, { method: "POST", headers, body: JSON.stringify(body), signal })
    .catch(() => {
      throw new Error("The server cannot be reached. Is wordgrid serve still running?");
    });
  if (response.status === 413) throw new Error("That is too much text to send.");
  if (!response.ok) throw new Error((await response.json()).detail);
  return response;
}

export class Question {
  #form; #ask; #show; #result; #pending; #typing; #saving;
  // What else the URL holds, such as the step or the chosen word.
  view = {};

  // `ask(values, signal)` fetches an answer, and `show(answer)` draws it in `result`.
  constructor(form, result, ask, show) {
    [this.#form, this.#result, this.#ask, this.#show] = [form, result, ask, show];
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.changed();
    });
    form.addEventListener("input", ({ target }) => {
      clearTimeout(this.#typing);
      const typed = target.matches("textarea, [type=text], [type=number]");
      this.#typing = setTimeout(() => this.changed(), typed ? 350 : 0);
    });
    addEventListener("hashchange", () => this.open());
  }

  get values() {
    const values = {};
    for (const field of this.#form.querySelectorAll("[name]")) {
      if (field.type === "checkbox") values[field.name] = field.checked ? "on" : "";
      else if (field.type !== "radio" || field.checked) values[field.name] = field.value;
    }
    return values;
  }

  open() {
    this.#form.reset();
    this.view = {};
    // A link that names no language must mean the same in everyone's browser.
    if (location.hash.length > 1) this.#form.elements.language.value = "";
    for (const [name, value] of new URLSearchParams(location.hash.slice(1))) {
      const field = this.#form.querySelector(`[name="${CSS.escape(name)}"]`);
      if (!field) this.view[name] = value;
      else if (field.type === "checkbox") field.checked = value === "on";
      else this.#form.elements[name].value = value;
    }
    return this.refresh();
  }

  changed() {
    clearTimeout(this.#typing);
    this.view = {};
    this.#save();
    return this.refresh();
  }

  remember(view) {
    Object.assign(this.view, view);
    // Browsers object to a history that is rewritten many times a second.
    this.#saving ??= setTimeout(() => this.#save(), 150);
  }

  #save() {
    this.#saving = null;
    const view = Object.entries(this.view).filter(([, value]) => value !== null);
    const state = new URLSearchParams([...Object.entries(this.values), ...view]);
    history.replaceState(null, "", `#${state}`.replace(/%2F|%2C/g, decodeURIComponent));
  }

  async refresh() {
    this.#pending?.abort();
    const { signal } = (this.#pending = new AbortController());
    this.#result.ariaBusy = "true";
    let problem = "";
    try {
      const answer = await this.#ask(this.values, signal);
      if (!signal.aborted) this.#show(answer);
    } catch (error) {
      problem = error.message;
    }
    if (signal.aborted) return;
    $("problem").textContent = problem;
    // An earlier answer must not pass for the answer to this question.
    this.#result.classList.toggle("stale", problem !== "");
    this.#result.inert = problem !== "";
    this.#result.ariaBusy = "false";
  }
}
