// Typing a board straight into its tiles. A tile is its text, "" while it is empty, or null for a
// hole.

import { overlay } from "./board.js";
import { isEmpty } from "./content.js";
import { $, all, controlOf, html, targetOf } from "./dom.js";

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
// Some phones report Backspace only if there is something to delete.
const FILLER = " ";

/** @param {string | null | undefined} tile */
const bonusOf = (tile) => tile?.split(":")[1] ?? "";

export class TileEditor {
  #onChange;
  #onDone;
  /** @type {Rows} */
  #rows = [[]];
  #at = 0;
  /**
   * The tile that the cursor has advanced from.
   * @type {number | null}
   */
  #justTyped = null;
  /**
   * The letters that have been taken from a word that a keyboard is composing.
   * @type {string[] | null}
   */
  #composed = null;
  #finished = false;
  hasQu = false;
  hasBonuses = false;
  /**
   * Is told of each tile that changes.
   * @type {(at: number) => void}
   */
  onTyped = () => {};

  /**
   * @param {(rows: Rows, typing?: boolean) => void} onChange Is called after each edit.
   * @param {() => void} onDone Is called once the last empty tile is typed.
   */
  constructor(onChange, onDone) {
    this.#onChange = onChange;
    this.#onDone = onDone;
    const tiles = $("tiles");
    tiles.addEventListener("focusin", (event) => {
      const target = controlOf(event);
      target.value = FILLER;
      target.setSelectionRange(1, 1);
      this.#select([...tiles.children].indexOf(target));
    });
    tiles.addEventListener("pointerdown", () => this.#select(this.#at));
    $("picture").addEventListener("focusout", ({ relatedTarget }) => {
      const isStaying = relatedTarget instanceof Element && relatedTarget.closest("#tiles, #tools");
      if (!isStaying) $("tools").hidden = true;
    });
    tiles.addEventListener("keydown", (event) => this.#move(event));
    tiles.addEventListener("input", (event) => this.#input(event));
    // A phone's keyboard composes whole words. The focus waits for it, or it would send letters
    // twice.
    tiles.addEventListener("compositionstart", () => {
      this.#composed = [];
    });
    tiles.addEventListener("compositionend", (event) => {
      const target = controlOf(event);
      this.#composed = null;
      target.value = FILLER;
      if (document.activeElement === target && !this.#finished) {
        this.#advance(this.#at, this.#justTyped);
      }
    });
    // Pressing a button leaves the focus on the tile, so that a phone keeps its keyboard.
    $("picture").addEventListener("mousedown", (event) => {
      if (targetOf(event).closest("button")) event.preventDefault();
    });
    // Other buttons than the tools take the focus, but only with the click. Any sooner, the tools
    // would close and move the button from under the finger.
    $("picture").addEventListener("click", (event) => {
      const button = targetOf(event).closest("button");
      if (button && !$("tools").contains(button)) button.focus({ preventScroll: true });
    });
    $("tools").addEventListener("click", (event) => {
      const { value } = controlOf(event);
      if (value) this.#use(value);
    });
  }

  get rows() {
    return this.#rows;
  }

  get cell() {
    return [Math.floor(this.#at / this.#width), this.#at % this.#width];
  }

  get #width() {
    return this.#rows[0].length;
  }

  /** @param {number | null} at */
  #tileAt(at) {
    return at === null ? undefined : this.#rows.flat()[at];
  }

  /**
   * @param {number} at
   * @param {string | null} tile
   */
  #put(at, tile) {
    this.#rows[Math.floor(at / this.#width)][at % this.#width] = tile;
    this.onTyped(at);
  }

  /** @param {Rows} rows */
  show(rows) {
    const count = rows.length * rows[0].length;
    this.#rows = rows.map((row) => [...row]);
    if ($("tiles").children.length !== count) {
      const plain = {
        type: "text",
        value: FILLER,
        autocapitalize: "off",
        autocorrect: "off",
        spellcheck: false,
      };
      $("tiles").replaceChildren(...Array.from({ length: count }, () => html("input", plain)));
      this.#at = 0;
    }
    overlay($("tiles"), rows.length, this.#width);
    rows.flat().forEach((tile, at) => {
      const place = `row ${Math.floor(at / this.#width) + 1}, column ${(at % this.#width) + 1}`;
      const input = $("tiles").children[at];
      const name = tile === "" ? "empty" : (tile ?? "hole");
      input.ariaLabel = `${name}, ${place}`;
      input.tabIndex = at === this.#at ? 0 : -1;
    });
    this.#showTools();
  }

  /**
   * @param {number} height
   * @param {number} width
   */
  clear(height, width) {
    const rows = Array.from({ length: height }, () => Array(width).fill(""));
    this.#onChange(rows, false);
    this.#focus(0);
  }

  erase() {
    this.#focus(isEmpty(this.#tileAt(this.#at)) ? Math.max(0, this.#at - 1) : this.#at);
    this.#put(this.#at, "");
    this.#onChange(this.#rows);
  }

  /** @param {number} at */
  #focus(at) {
    if (!this.#composed) $("tiles").children[at].focus({ preventScroll: true });
    this.#select(at);
  }

  /**
   * @param {number} to
   * @param {number | null} from
   */
  #advance(to, from) {
    this.#focus(to);
    this.#justTyped = from;
    this.#showTools();
  }

  /** @param {number} at */
  #select(at) {
    $("tiles").children[this.#at].tabIndex = -1;
    this.#at = at;
    this.#justTyped = null;
    this.#finished = false;
    $("tiles").children[at].tabIndex = 0;
    $("tools").hidden = false;
    this.#showTools();
  }

  #showTools() {
    const pressed = [bonusOf(this.#tileAt(this.#justTyped ?? this.#at))];
    if (this.#tileAt(this.#at) === null) pressed.push(".");
    for (const tool of all($("tools"), "[value]")) {
      const isPressed = pressed.some((value) => value === tool.getAttribute("value"));
      tool.ariaPressed = String(isPressed);
    }
  }

  /** @param {KeyboardEvent} event */
  #move(event) {
    if (event.key === "Enter" || event.key === "Escape") {
      event.preventDefault();
      this.#finish();
    } else if (event.key in ARROWS) {
      event.preventDefault();
      const [down, right] = ARROWS[event.key];
      const row = this.cell[0] + down;
      const column = this.cell[1] + right;
      if (this.#rows[row]?.[column] !== undefined) this.#focus(row * this.#width + column);
    }
  }

  #finish() {
    this.#finished = true;
    this.#onDone();
  }

  /** @param {InputEvent} event */
  #input(event) {
    const target = controlOf(event);
    const typed = target.value.normalize().match(/\p{L}\p{M}*|[.?\d]/gu) ?? [];
    const isDeletion = event.inputType?.startsWith("delete");
    const taken = this.#composed ?? (isDeletion ? [FILLER] : []);
    if (this.#composed) this.#composed = typed;
    else target.value = FILLER;
    // A keyboard may revise its word, so whatever follows the first difference is typed afresh.
    let same = 0;
    while (same < taken.length && taken[same] === typed[same]) same++;
    for (let extra = same; extra < taken.length; extra++) this.erase();
    if (typed.length > same) this.#type(typed.slice(same));
  }

  /** @param {string[]} letters */
  #type(letters) {
    const wasUnfinished = this.#rows.flat().some(isEmpty);
    let next = this.#at;
    let last = this.#justTyped;
    for (const letter of letters) {
      const previous = this.#tileAt(last) ?? "";
      const completesQu = this.hasQu && /^u$/i.test(letter) && /^q(:|$)/i.test(previous);
      if (completesQu && last !== null) {
        this.#put(last, previous.replace(/q/i, "$&u"));
      } else if (next >= 0) {
        const bonus = bonusOf(this.#tileAt(next));
        const tile = bonus ? `${letter}:${bonus}` : letter;
        this.#put(next, letter === "." ? null : tile);
        last = next;
        next = this.#tileAfter(next);
      }
    }
    const empty = this.#rows.flat().findIndex(isEmpty);
    const done = empty < 0 && (wasUnfinished || next < 0);
    this.#onChange(this.#rows);
    if (!done) {
      // A hole cannot take a bonus, so it does not count as just typed.
      const from = this.#tileAt(last) === null ? null : last;
      this.#advance(next < 0 ? empty : next, from);
      return;
    }
    this.#select(last ?? this.#at);
    this.#finish();
    // The tools stay if the last letter may have a bonus too.
    $("tools").hidden = !this.hasBonuses;
  }

  /**
   * Skips any holes, and gives -1 at the end of the board.
   * @param {number} start
   */
  #tileAfter(start) {
    return this.#rows.flat().findIndex((tile, at) => at > start && tile !== null);
  }

  /**
   * A bonus is tapped after its letter, when the cursor has already moved on.
   * @param {string} tool
   */
  #use(tool) {
    const at = tool === "." ? this.#at : (this.#justTyped ?? this.#at);
    const tile = this.#tileAt(at);
    if (tool === "." && tile !== null) {
      this.#type(["."]);
      return;
    }
    const face = tile?.split(":")[0] ?? "";
    const isUndoing = tool === "." || tool === bonusOf(tile);
    this.#put(at, isUndoing ? face : `${face}:${tool}`);
    this.#onChange(this.#rows);
  }
}
