// The game's board: a word is traced by dragging, by tapping one tile after another, or by keys.

import { $, html } from "./dom.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
// A drag takes a tile only this near its centre, in cells. A diagonal passes its neighbours at 0.71.
const REACH = 0.42;

const same = (a, b) => String(a) === String(b);

export class Tracer {
  #rows;
  #moves;
  #onTrace;
  #onPlay;
  #placeName;
  #drag = null;
  #buttons = new Map();
  path = [];
  enabled = false;

  // `onTrace(path)` is called as the path changes, and `onPlay(path)` when it is finished.
  constructor(onTrace, onPlay, placeName) {
    [this.#onTrace, this.#onPlay, this.#placeName] = [onTrace, onPlay, placeName];
    const tiles = $("tiles");
    tiles.addEventListener("pointerdown", (event) => this.#press(event));
    tiles.addEventListener(
      "pointermove",
      (event) =>
        this.enabled && event.pointerId === this.#drag?.id && this.#slide(this.#pointOf(event)),
    );
    tiles.addEventListener(
      "pointerup",
      ({ pointerId }) => pointerId === this.#drag?.id && this.#lift(),
    );
    tiles.addEventListener("pointercancel", () => {
      this.#drag = null;
      if (this.enabled) this.#set([]);
    });
    // Space, or a screen reader's own gesture, clicks with no pointer.
    tiles.addEventListener(
      "click",
      ({ target, detail }) => detail === 0 && this.enabled && this.#tap(this.#cellOf(target)),
    );
    tiles.addEventListener("keydown", (event) => this.#key(event));
  }

  lay(rows, looks, moves) {
    [this.#rows, this.#moves, this.#buttons, this.path] = [rows, moves, new Map(), []];
    const [height, width] = [rows.length, rows[0].length];
    $("tiles").replaceChildren(
      ...rows.flatMap((tiles, row) =>
        tiles.map((tile, column) => {
          if (tile === null) return html("span");
          const { label, value, bonus } = looks[tile];
          const name = [label, value, bonus.toUpperCase(), this.#placeName(row, column)];
          const button = html(
            "button",
            {
              type: "button",
              tabindex: this.#buttons.size ? -1 : 0,
              "aria-label": name.filter(Boolean).join(", "),
            },
            html("span", {}, label),
          );
          button.classList.toggle("long", [...label].length > 1);
          if (value !== null) button.append(html("small", {}, value));
          if (bonus) button.append(html("i", { class: bonus }, bonus.toUpperCase()));
          this.#buttons.set(button, [row, column]);
          return button;
        }),
      ),
    );
    $("tiles").style.gridTemplate =
      `repeat(${height}, minmax(0, 1fr)) / repeat(${width}, minmax(0, 1fr))`;
    $("tiles").parentElement.style.setProperty("--ratio", width / height);
    $("tiles").style.setProperty("--columns", width);
    $("trail").setAttribute("viewBox", `-0.5 -0.5 ${width} ${height}`);
    this.draw([]);
  }

  // As opposed to dragging, which ends its word by itself.
  get isTapping() {
    return !this.#drag?.moved;
  }

  focus(focusVisible = true) {
    $("tiles").querySelector("[tabindex='0']")?.focus({ preventScroll: true, focusVisible });
  }

  // `counts(at)` gives how many words still start on a tile and use it, or is null for no hints.
  hint(counts, described) {
    for (const [button, [row, column]] of this.#buttons) {
      const [starts, uses] = counts?.(row * this.#rows[0].length + column) ?? [];
      for (const old of button.querySelectorAll("em")) old.remove();
      for (const [kind, number] of Object.entries({ starts, uses }))
        if (number) button.append(html("em", { class: kind }, number));
      button.classList.toggle("spent", uses === 0);
      button.ariaDescription = counts ? described(starts, uses) : null;
    }
  }

  // `isTyped(cell)` lights the tiles that a typed word could use.
  draw(path, isTyped = () => false) {
    for (const [button, cell] of this.#buttons) {
      button.dataset.step = path.findIndex((each) => same(each, cell)) + 1;
      button.ariaPressed = button.dataset.step > 0;
      button.classList.toggle("typed", isTyped(cell));
    }
    $("trail").firstChild.setAttribute(
      "points",
      path.map(([row, column]) => [column, row]).join(" "),
    );
  }

  play() {
    const { path } = this;
    this.path = [];
    if (path.length) this.#onPlay(path);
  }

  #cellOf(target) {
    return this.#buttons.get(target.closest("button"));
  }

  #pointOf({ clientX, clientY }) {
    const box = $("tiles").getBoundingClientRect();
    return [
      ((clientY - box.top) / box.height) * this.#rows.length - 0.5,
      ((clientX - box.left) / box.width) * this.#rows[0].length - 0.5,
    ];
  }

  #set(path) {
    this.path = path;
    this.#onTrace(path);
  }

  #canFollow([row, column]) {
    const [lastRow, lastColumn] = this.path.at(-1) ?? [];
    return (
      this.#moves.some((move) => same(move, [row - lastRow, column - lastColumn])) &&
      !this.path.some((cell) => same(cell, [row, column]))
    );
  }

  // The last tile again plays the word, and an earlier one goes back to it.
  #tap(cell) {
    if (!cell) return;
    const at = this.path.findIndex((each) => same(each, cell));
    if (at < 0) this.#set(this.#canFollow(cell) ? [...this.path, cell] : [cell]);
    else if (at < this.path.length - 1) this.#set(this.path.slice(0, at + 1));
    else if (at > 0) this.play();
    else this.#set([]);
  }

  #press(event) {
    const point = this.#pointOf(event);
    const cell = point.map((each) => Math.round(each) || 0);
    if (!this.enabled || this.#drag || event.button || !this.#rows[cell[0]]?.[cell[1]]) return;
    $("tiles").setPointerCapture(event.pointerId);
    this.#drag = { id: event.pointerId, point, start: cell, before: this.path, moved: false };
    this.#set(this.#canFollow(cell) ? [...this.path, cell] : [cell]);
  }

  // A quick finger is reported only now and then, so the way between is followed too.
  #slide(to) {
    const { point: from, start } = this.#drag;
    const steps = Math.ceil(10 * Math.hypot(to[0] - from[0], to[1] - from[1]));
    for (let step = 1; step <= steps; step++) {
      const point = from.map((each, axis) => each + ((to[axis] - each) * step) / steps);
      const cell = point.map((each) => Math.round(each) || 0);
      if (
        Math.hypot(point[0] - cell[0], point[1] - cell[1]) > REACH ||
        !this.#rows[cell[0]]?.[cell[1]]
      )
        continue;
      if (!this.#drag.moved && same(cell, start)) continue;
      // A drag is a word of its own, whatever was tapped before it.
      if (!this.#drag.moved) this.path = [start];
      this.#drag.moved = true;
      if (same(cell, this.path.at(-2))) this.#set(this.path.slice(0, -1));
      else if (this.#canFollow(cell)) this.#set([...this.path, cell]);
    }
    this.#drag.point = to;
  }

  #lift() {
    const { moved, start, before } = this.#drag;
    this.#drag = null;
    if (!this.enabled) return;
    if (moved && this.path.length > 1) this.play();
    else if (moved) this.#set([]);
    else {
      this.path = before;
      this.#tap(start);
    }
  }

  #key(event) {
    const [row, column] = this.#cellOf(event.target);
    if (event.key in ARROWS) {
      // The nearest tile that way, over any holes. In reading order, that is the first or the last.
      const [down, right] = ARROWS[event.key];
      const beyond = [...this.#buttons].filter(
        ([, [r, c]]) => Math.sign(r - row) === down && Math.sign(c - column) === right,
      );
      const [next] = beyond.at(down + right > 0 ? 0 : -1) ?? [event.target];
      event.target.tabIndex = -1;
      Object.assign(next, { tabIndex: 0 }).focus();
    } else if (!this.enabled) return;
    else if (event.key === "Enter") this.play();
    else if (event.key === "Backspace") this.#set(this.path.slice(0, -1));
    else if (event.key === "Escape") this.#set([]);
    else return;
    event.preventDefault();
  }
}
