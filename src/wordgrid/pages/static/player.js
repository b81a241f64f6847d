// Moving through a trace: the buttons, the slider, the keys and the clock.

import { $, html, number, targetOf } from "./dom.js";

/**
 * A button, and a key, that go on to the next step of some kind.
 * @template Step
 * @typedef {object} Jump
 * @property {string} id
 * @property {string} label
 * @property {string} key
 * @property {(step: Step, at: number) => boolean} stopsAt
 */

const SPEEDS = [0.5, 1, 2, 5, 20];

/** @param {{id: string, label: string}[]} jumps */
function addControls(jumps) {
  /** @type {(id: string, label: string, more?: Attributes) => HTMLElement} */
  const button = (id, label, more) => html("button", { type: "button", id, ...more }, label);
  const speeds = SPEEDS.map((speed) => {
    const isUsual = speed === 1;
    return new Option(`${speed < 1 ? "½" : speed}×`, String(speed), isUsual, isUsual);
  });
  $("player").append(
    button("first", "|‹", { class: "wide", "aria-label": "First step" }),
    button("back", "‹", { "aria-label": "Step back" }),
    button("play", "Play", { class: "primary" }),
    button("forward", "›", { "aria-label": "Step forward" }),
    button("last", "›|", { "aria-label": "Last step" }),
    html("input", { type: "range", id: "scrub", min: 1, max: 1, value: 1, "aria-label": "Step" }),
    html("span", { id: "position" }),
    ...jumps.map(({ id, label }) => button(id, label)),
    html("select", { id: "speed", "aria-label": "Speed" }, ...speeds),
  );
}

/** @param {number} by */
function changeSpeed(by) {
  const speed = $("speed");
  speed.selectedIndex = Math.max(0, Math.min(speed.length - 1, speed.selectedIndex + by));
}

// The player never floats over the code, so the stage comes into view when it is used.
const showStage = () => $("stage").scrollIntoView({ block: "nearest" });

/**
 * Whether a control has its own use for a key.
 * @param {Element} control
 * @param {string} key
 */
function ownsKey(control, key) {
  if (control.matches("button, summary")) return key === " ";
  if (control.matches("[type=radio]")) return key.startsWith("Arrow");
  return control.matches("textarea, select");
}

/** @param {Record<string, () => void>} keys */
function listenForKeys(keys) {
  // After a click the keys are the player's. Whoever came to a control by Tab keeps them for it.
  addEventListener("pointerup", (event) => {
    const control = targetOf(event).closest("button, summary, [type=radio]");
    if (control instanceof HTMLElement) setTimeout(() => control.blur());
  });
  addEventListener("keydown", (event) => {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (!keys[key] || isShortcut || ownsKey(targetOf(event), key) || $("result").inert) return;
    event.preventDefault();
    keys[key]();
    showStage();
  });
}

/** @template Step */
export class Player {
  /** @type {Step[]} */
  #steps = [];
  #draw;
  #jumps;
  /** @type {number | undefined} */
  #timer;
  index = 0;

  /**
   * @param {(index: number) => void} draw
   * @param {Jump<Step>[]} jumps
   */
  constructor(draw, jumps) {
    this.#draw = draw;
    this.#jumps = jumps;
    addControls(jumps);
    /** @type {Record<string, () => void>} */
    const actions = {
      first: () => this.jump(0),
      back: () => this.jump(this.index - 1),
      play: () => (this.#isPlaying ? this.pause() : this.#play()),
      forward: () => this.jump(this.index + 1),
      last: () => this.jump(Infinity),
    };
    for (const jump of jumps) actions[jump.id] = () => this.jump(this.#next(jump));
    for (const [id, action] of Object.entries(actions)) $(id).addEventListener("click", action);
    $("player").addEventListener("click", showStage);
    $("scrub").addEventListener("input", () => this.jump($("scrub").valueAsNumber - 1));
    listenForKeys({
      Home: actions.first,
      ArrowLeft: actions.back,
      " ": actions.play,
      ArrowRight: actions.forward,
      End: actions.last,
      ...Object.fromEntries(jumps.map(({ id, key }) => [key, actions[id]])),
      "+": () => changeSpeed(1),
      "=": () => changeSpeed(1),
      "-": () => changeSpeed(-1),
    });
  }

  get #isPlaying() {
    return this.#timer !== undefined;
  }

  /**
   * @param {Step[]} steps
   * @param {number} index
   */
  load(steps, index) {
    this.#steps = steps;
    $("scrub").max = String(steps.length);
    this.jump(index);
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    $("play").textContent = "Play";
  }

  #play() {
    if (this.index === this.#steps.length - 1) this.#show(0);
    $("play").textContent = "Pause";
    this.#timer = setTimeout(
      () => {
        this.#show(this.index + 1);
        if (this.index < this.#steps.length - 1) this.#play();
        else this.pause();
      },
      1200 / Number($("speed").value),
    );
  }

  /** @param {Jump<Step>} jump */
  #next({ stopsAt }) {
    const index = this.#steps.findIndex((step, at) => at > this.index && stopsAt(step, at));
    return index < 0 ? this.index : index;
  }

  /** @param {number} index */
  jump(index) {
    this.pause();
    this.#show(index);
  }

  /** @param {number} index */
  #show(index) {
    if (!this.#steps.length) return;
    const last = this.#steps.length - 1;
    this.index = Math.max(0, Math.min(last, index));
    $("scrub").value = String(this.index + 1);
    $("position").textContent = `${number(this.index + 1)} of ${number(last + 1)}`;
    // The `disabled` attribute would drop the keyboard's focus.
    for (const id of ["first", "back"]) $(id).ariaDisabled = String(this.index === 0);
    for (const id of ["last", "forward"]) $(id).ariaDisabled = String(this.index === last);
    for (const jump of this.#jumps) {
      $(jump.id).ariaDisabled = String(this.#next(jump) === this.index);
    }
    $("story").ariaLive = this.#isPlaying ? "off" : "polite";
    this.#draw(this.index);
  }
}
