// Moving through a trace: the buttons, the slider, the keys and the clock.

import { $, html, number } from "./dom.js";

export class Player {
  #steps = [];
  #draw;
  #jumps;
  #timer = null;
  index = 0;

  // Each of `jumps` is a button's id, label and key, and a test for the step at which it stops.
  constructor(draw, jumps) {
    [this.#draw, this.#jumps] = [draw, jumps];
    const actions = {
      first: () => this.jump(0),
      back: () => this.jump(this.index - 1),
      play: () => (this.#timer === null ? this.#play() : this.pause()),
      forward: () => this.jump(this.index + 1),
      last: () => this.jump(Infinity),
      ...Object.fromEntries(jumps.map((jump) => [jump.id, () => this.jump(this.#next(jump))])),
    };
    const button = (id, label, more) => html("button", { type: "button", id, ...more }, label);
    $("player").append(
      button("first", "|‹", { class: "wide", "aria-label": "First step" }),
      button("back", "‹", { "aria-label": "Step back" }),
      button("play", "Play", { class: "primary" }),
      button("forward", "›", { "aria-label": "Step forward" }),
      button("last", "›|", { "aria-label": "Last step" }),
      html("input", { type: "range", id: "scrub", min: 1, max: 1, value: 1, "aria-label": "Step" }),
      html("span", { id: "position" }),
      ...jumps.map(({ id, label }) => button(id, label)),
      html(
        "select",
        { id: "speed", "aria-label": "Speed" },
        ...[0.5, 1, 2, 5, 20].map(
          (speed) => new Option(`${speed < 1 ? "½" : speed}×`, speed, speed === 1, speed === 1),
        ),
      ),
    );
    const faster = (by) => () => {
      const speed = $("speed");
      speed.selectedIndex = Math.max(0, Math.min(speed.length - 1, speed.selectedIndex + by));
    };
    const keys = {
      Home: actions.first,
      ArrowLeft: actions.back,
      " ": actions.play,
      ArrowRight: actions.forward,
      End: actions.last,
      ...Object.fromEntries(jumps.map(({ id, key }) => [key, actions[id]])),
      "+": faster(1),
      "=": faster(1),
      "-": faster(-1),
    };
    for (const [id, action] of Object.entries(actions)) $(id).addEventListener("click", action);
    // The player never floats over the code, so the stage comes into view when it is used.
    const showStage = () => $("stage").scrollIntoView({ block: "nearest" });
    $("player").addEventListener("click", showStage);
    $("scrub").addEventListener("input", () => this.jump($("scrub").valueAsNumber - 1));
    addEventListener("keydown", (event) => {
      const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
      const ownsKey =
        event.target.matches("textarea, select") ||
        (event.target.matches("button") && key === " ") ||
        (event.target.matches("[type=radio]") && key.startsWith("Arrow"));
      if (
        !keys[key] ||
        ownsKey ||
        $("result").inert ||
        event.ctrlKey ||
        event.metaKey ||
        event.altKey
      )
        return;
      event.preventDefault();
      keys[key]();
      showStage();
    });
  }

  load(steps, index) {
    this.#steps = steps;
    $("scrub").max = steps.length;
    this.jump(index);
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

  #next({ stopsAt }) {
    const index = this.#steps.findIndex((step, at) => at > this.index && stopsAt(step, at));
    return index < 0 ? this.index : index;
  }

  jump(index) {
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
    for (const jump of this.#jumps) $(jump.id).ariaDisabled = this.#next(jump) === this.index;
    $("story").ariaLive = this.#timer === null ? "polite" : "off";
    this.#draw(this.index);
  }
}
