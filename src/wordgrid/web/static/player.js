// Moving through a trace: the buttons, the slider, the keys and the clock.

import { $, number } from "./dom.js";

export class Player {
  #steps = []; #draw; #timer = null;
  index = 0;

  constructor(draw) {
    this.#draw = draw;
    const actions = {
      first: () => this.#jump(0),
      back: () => this.#jump(this.index - 1),
      play: () => (this.#timer === null ? this.#play() : this.pause()),
      forward: () => this.#jump(this.index + 1),
      last: () => this.#jump(Infinity),
      "next-found": () => this.#jump(this.#next("found")),
      "next-prune": () => this.#jump(this.#next("prune")),
    };
    const faster = (by) => () => {
      const speed = $("speed");
      speed.selectedIndex = Math.max(0, Math.min(speed.length - 1, speed.selectedIndex + by));
    };
    const keys = {
      Home: actions.first, ArrowLeft: actions.back, " ": actions.play, ArrowRight: actions.forward,
      End: actions.last, f: actions["next-found"], p: actions["next-prune"],
      "+": faster(1), "=": faster(1), "-": faster(-1),
    };
    for (const [id, action] of Object.entries(actions)) $(id).addEventListener("click", action);
    $("scrub").addEventListener("input", () => this.#jump($("scrub").valueAsNumber - 1));
    addEventListener("keydown", (event) => {
      const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
      const ownsKey = event.target.matches("textarea, select")
        || (event.target.matches("button") && key === " ")
        || (event.target.matches("[type=radio]") && key.startsWith("Arrow"));
      if (!keys[key] || ownsKey || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      keys[key]();
    });
  }

  load(steps, index) {
    this.#steps = steps;
    $("scrub").max = steps.length;
    this.#jump(index);
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = null;
    $("play").textContent = "Play";
  }

  #play() {
    if (this.index === this.#steps.length - 1) this.#show(0);
    $("play").textContent = "Pause";
    this.#timer = setTimeout(() => {
      this.#show(this.index + 1);
      if (this.index < this.#steps.length - 1) this.#play();
      else this.pause();
    }, 1200 / $("speed").value);
  }

  #next(kind) {
    const index = this.#steps.findIndex((step, at) => at > this.index && step.kind === kind);
    return index < 0 ? this.index : index;
  }

  #jump(index) {
    this.pause();
    this.#show(index);
  }

  #show(index) {
    if (!this.#steps.length) return;
    const last = this.#steps.length - 1;
    this.index = Math.max(0, Math.min(last, index));
    $("scrub").value = this.index + 1;
    $("position").textContent = `${number(this.index + 1)} of ${number(last + 1)}`;
    // Not `disabled`, which would drop the keyboard's focus.
    $("first").ariaDisabled = $("back").ariaDisabled = this.index === 0;
    $("last").ariaDisabled = $("forward").ariaDisabled = this.index === last;
    for (const kind of ["found", "prune"]) $(`next-${kind}`).ariaDisabled = this.#next(kind) === this.index;
    $("story").ariaLive = this.#timer === null ? "polite" : "off";
    this.#draw(this.index);
  }
}
