// A board to play on: a word is traced by dragging, by tapping one tile after another, or by keys.

import { $, all, html, present, targetOf } from "./dom.js";

/**
 * @typedef {object} Drag
 * @property {number} id The pointer's.
 * @property {number[]} point Where it was last seen, as a row and a column with fractions.
 * @property {Cell} start
 * @property {Path} before The path that had been tapped when it began.
 * @property {boolean} moved Whether it has reached another tile.
 */

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
// A drag takes a tile only this near its centre, in cells. A diagonal passes others at 0.71.
const REACH = 0.42;

/** @type {(a: Cell | undefined, b: Cell | undefined) => boolean} */
const same = (a, b) => String(a) === String(b);

/** @param {number[]} point */
const nearestCell = (point) => point.map((each) => Math.round(each) || 0);

export class Tracer {
  /** @type {Rows} */
  #rows = [];
  /** @type {Cell[]} */
  #moves = [];
  #onTrace;
  #onPlay;
  #placeName;
  /** @type {Drag | null} */
  #drag = null;
  /** @type {Map<HTMLElement, Cell>} */
  #buttons = new Map();
  /** @type {Path} */
  path = [];
  enabled = false;
  // In a word search a drag may keep to a straight line, and two ends may be tapped for a word.
  isStraight = false;
  /** @type {(from: Cell, to: Cell) => Path | null} */
  pathBetween = () => null;

  /**
   * @param {(path: Path) => void} onTrace Is called as the path changes.
   * @param {(path: Path) => void} onPlay Is called when the path is finished.
   * @param {(row: number, column: number) => string} placeName
   */
  constructor(onTrace, onPlay, placeName) {
    this.#onTrace = onTrace;
    this.#onPlay = onPlay;
    this.#placeName = placeName;
    const tiles = $("tiles");
    tiles.addEventListener("pointerdown", (event) => this.#press(event));
    tiles.addEventListener("pointermove", (event) => {
      if (!this.enabled || event.pointerId !== this.#drag?.id) return;
      if (this.isStraight) this.#stretch(this.#drag, this.#pointOf(event));
      else this.#slide(this.#drag, this.#pointOf(event));
    });
    tiles.addEventListener("pointerup", ({ pointerId }) => {
      if (pointerId === this.#drag?.id) this.#lift(this.#drag);
    });
    tiles.addEventListener("pointercancel", () => {
      this.#drag = null;
      if (this.enabled) this.#set([]);
    });
    // Space, or a screen reader's own gesture, clicks with no pointer.
    tiles.addEventListener("click", (event) => {
      if (event.detail === 0 && this.enabled) this.#tap(this.#cellOf(targetOf(event)));
    });
    tiles.addEventListener("keydown", (event) => this.#key(event));
  }

  /**
   * @param {Rows} rows
   * @param {Record<string, Reply.Look>} looks
   * @param {Cell[]} moves
   */
  lay(rows, looks, moves) {
    this.#rows = rows;
    this.#moves = moves;
    this.#buttons = new Map();
    this.path = [];
    const [height, width] = [rows.length, rows[0].length];
    const cells = rows.flatMap((tiles, row) =>
      tiles.map((tile, column) =>
        tile === null ? html("span") : this.#addButton(looks[tile], [row, column]),
      ),
    );
    $("tiles").replaceChildren(...cells);
    $("tiles").style.gridTemplate =
      `repeat(${height}, minmax(0, 1fr)) / repeat(${width}, minmax(0, 1fr))`;
    $("tiles").parentElement.style.setProperty("--ratio", String(width / height));
    $("tiles").style.setProperty("--columns", String(width));
    $("trail").setAttribute("viewBox", `-0.5 -0.5 ${width} ${height}`);
    this.draw([]);
  }

  /**
   * @param {Reply.Look} look
   * @param {Cell} cell
   */
  #addButton({ label, value, bonus }, [row, column]) {
    const name = [label, value, bonus.toUpperCase(), this.#placeName(row, column)];
    const attributes = {
      type: "button",
      tabindex: this.#buttons.size ? -1 : 0,
      "aria-label": name.filter(Boolean).join(", "),
    };
    const button = html("button", attributes, html("span", {}, label));
    button.classList.toggle("long", [...label].length > 1);
    if (value !== null) button.append(html("small", {}, value));
    if (bonus) button.append(html("i", { class: bonus }, bonus.toUpperCase()));
    this.#buttons.set(button, [row, column]);
    return button;
  }

  // A tapped word must be ended by the player, while a dragged one ends by itself.
  get isTapping() {
    return !this.#drag?.moved;
  }

  focus(focusVisible = true) {
    const [current] = all($("tiles"), "[tabindex='0']");
    current?.focus({ preventScroll: true, focusVisible });
  }

  /**
   * `counts(at)` gives how many words still start on a tile and use it, or is null for no hints.
   * @param {((at: number) => number[]) | null} counts
   * @param {(starts: number, uses: number) => string} described
   */
  hint(counts, described) {
    for (const [button, [row, column]] of this.#buttons) {
      const [starts, uses] = counts?.(row * this.#rows[0].length + column) ?? [];
      for (const old of button.querySelectorAll("em")) old.remove();
      if (starts) button.append(html("em", { class: "starts" }, starts));
      if (uses) button.append(html("em", { class: "uses" }, uses));
      button.classList.toggle("spent", uses === 0);
      button.ariaDescription = counts ? described(starts, uses) : null;
    }
  }

  /**
   * @param {Path} path
   * @param {(cell: Cell) => boolean} [isTyped] Lights the tiles that a typed word could use.
   */
  draw(path, isTyped = () => false) {
    for (const [button, cell] of this.#buttons) {
      const step = path.findIndex((each) => same(each, cell)) + 1;
      button.dataset.step = String(step);
      button.ariaPressed = String(step > 0);
      button.classList.toggle("typed", isTyped(cell));
    }
    const points = path.map(([row, column]) => [column, row]);
    $("trail").firstChild.setAttribute("points", points.join(" "));
  }

  play() {
    const { path } = this;
    this.path = [];
    if (path.length) this.#onPlay(path);
  }

  /** @param {Element} target */
  #cellOf(target) {
    const button = target.closest("button");
    return button ? this.#buttons.get(button) : undefined;
  }

  /** @param {PointerEvent} event */
  #pointOf({ clientX, clientY }) {
    const box = $("tiles").getBoundingClientRect();
    return [
      ((clientY - box.top) / box.height) * this.#rows.length - 0.5,
      ((clientX - box.left) / box.width) * this.#rows[0].length - 0.5,
    ];
  }

  /** @param {Path} path */
  #set(path) {
    this.path = path;
    this.#onTrace(path);
  }

  /** @param {Cell} cell */
  #canFollow([row, column]) {
    const last = this.path.at(-1);
    if (!last) return false;
    const isNeighbour = this.#moves.some((move) => same(move, [row - last[0], column - last[1]]));
    return isNeighbour && !this.path.some((cell) => same(cell, [row, column]));
  }

  /** @param {Cell} cell */
  #hasTile([row, column]) {
    return Boolean(this.#rows[row]?.[column]);
  }

  /**
   * A second tap on the last tile plays the word, and a tap on an earlier one goes back to it.
   * @param {Cell | undefined} cell
   */
  #tap(cell) {
    if (!cell) return;
    const at = this.path.findIndex((each) => same(each, cell));
    const whole = at < 0 && this.path.length === 1 && this.pathBetween(this.path[0], cell);
    if (whole) {
      this.#set(whole);
      this.play();
    } else if (at < 0) this.#set(this.#canFollow(cell) ? [...this.path, cell] : [cell]);
    else if (at < this.path.length - 1) this.#set(this.path.slice(0, at + 1));
    else if (at > 0) this.play();
    else this.#set([]);
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const point = this.#pointOf(event);
    const cell = nearestCell(point);
    if (!this.enabled || this.#drag || event.button || !this.#hasTile(cell)) return;
    $("tiles").setPointerCapture(event.pointerId);
    this.#drag = { id: event.pointerId, point, start: cell, before: this.path, moved: false };
    this.#set(this.#canFollow(cell) ? [...this.path, cell] : [cell]);
  }

  /**
   * A quick finger is reported only now and then, so the way between is followed too.
   * @param {Drag} drag
   * @param {number[]} to
   */
  #slide(drag, to) {
    const { point: from, start } = drag;
    const steps = Math.ceil(10 * Math.hypot(to[0] - from[0], to[1] - from[1]));
    for (let step = 1; step <= steps; step++) {
      const point = from.map((each, axis) => each + ((to[axis] - each) * step) / steps);
      const cell = nearestCell(point);
      const distance = Math.hypot(point[0] - cell[0], point[1] - cell[1]);
      if (distance > REACH || !this.#hasTile(cell)) continue;
      if (!drag.moved && same(cell, start)) continue;
      // A drag is a word of its own, whatever was tapped before it.
      if (!drag.moved) this.path = [start];
      drag.moved = true;
      if (same(cell, this.path.at(-2))) this.#set(this.path.slice(0, -1));
      else if (this.#canFollow(cell)) this.#set([...this.path, cell]);
    }
    drag.point = to;
  }

  /**
   * A finger need not be exact: the line takes the nearest of the eight directions.
   * @param {Drag} drag
   * @param {number[]} to
   */
  #stretch(drag, to) {
    const { start } = drag;
    const [down, right] = [to[0] - start[0], to[1] - start[1]];
    const angle = (Math.round((4 * Math.atan2(down, right)) / Math.PI) * Math.PI) / 4;
    const move = nearestCell([Math.sin(angle), Math.cos(angle)]);
    const steps = Math.round((down * move[0] + right * move[1]) / (move[0] ** 2 + move[1] ** 2));
    drag.moved ||= steps > 0;
    if (!drag.moved) return;
    const path = [start];
    for (let step = 1; step <= steps; step++) {
      const cell = [start[0] + step * move[0], start[1] + step * move[1]];
      if (!this.#hasTile(cell)) break;
      path.push(cell);
    }
    if (String(path) !== String(this.path)) this.#set(path);
  }

  /** @param {Drag} drag */
  #lift({ moved, start, before }) {
    this.#drag = null;
    if (!this.enabled) return;
    if (moved && this.path.length > 1) this.play();
    else if (moved) this.#set([]);
    else {
      this.path = before;
      this.#tap(start);
    }
  }

  /**
   * Moves the focus to the nearest tile in a direction, over any holes.
   * @param {HTMLElement} from
   * @param {number[]} direction
   */
  #moveFocus(from, [down, right]) {
    const [row, column] = present(this.#cellOf(from));
    const beyond = [...this.#buttons].filter(
      ([, cell]) => Math.sign(cell[0] - row) === down && Math.sign(cell[1] - column) === right,
    );
    // The buttons are in reading order, so the nearest is the first ahead or the last behind.
    const isAhead = down + right > 0;
    const [next] = beyond.at(isAhead ? 0 : -1) ?? [from];
    from.tabIndex = -1;
    next.tabIndex = 0;
    next.focus();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.key in ARROWS) this.#moveFocus(targetOf(event), ARROWS[event.key]);
    else if (!this.enabled) return;
    else if (event.key === "Enter") this.play();
    else if (event.key === "Backspace") this.#set(this.path.slice(0, -1));
    else if (event.key === "Escape") this.#set([]);
    else return;
    event.preventDefault();
  }
}
