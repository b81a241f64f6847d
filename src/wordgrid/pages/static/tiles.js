// Typing a board straight into its tiles. A tile is its text, "" while it is empty, or null for a hole.

import { overlay } from "./board.js";
import { $, html } from "./dom.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
// Some phones report Backspace only if there is something to delete.
const FILLER = " ";

const bonusOf = (tile) => tile?.split(":")[1] ?? "";

export class TileEditor {
  #onChange;
  #onDone;
  #rows = [[]];
  #at = 0;
  #justTyped = null; // the tile that the cursor has advanced from
  #composed = null; // the letters that have been taken from a word that a keyboard is composing
  #finished = false;
  hasQu = false;
  hasBonuses = false;
  onTyped = () => {}; // is told which tile

  // `onChange(rows, typing)` is called after each edit, and `onDone()` once the last empty tile is typed.
  constructor(onChange, onDone) {
    [this.#onChange, this.#onDone] = [onChange, onDone];
    const tiles = $("tiles");
    tiles.addEventListener("focusin", ({ target }) => {
      Object.assign(target, { value: FILLER }).setSelectionRange(1, 1);
      this.#select([...tiles.children].indexOf(target));
    });
    tiles.addEventListener("pointerdown", () => this.#select(this.#at));
    $("picture").addEventListener("focusout", ({ relatedTarget }) => {
      if (!relatedTarget?.closest("#tiles, #tools")) $("tools").hidden = true;
    });
    tiles.addEventListener("keydown", (event) => this.#move(event));
    tiles.addEventListener("input", (event) => this.#input(event));
    // A phone's keyboard composes whole words. The focus waits for it, or it would send letters twice.
    tiles.addEventListener("compositionstart", () => (this.#composed = []));
    tiles.addEventListener("compositionend", ({ target }) => {
      [this.#composed, target.value] = [null, FILLER];
      if (document.activeElement === target && !this.#finished)
        this.#advance(this.#at, this.#justTyped);
    });
    // The tile keeps the focus, and so a phone keeps its keyboard.
    // The focus moves only with the click, or the tools would close and move a button from under the finger.
    $("picture").addEventListener(
      "mousedown",
      (event) => event.target.closest("button") && event.preventDefault(),
    );
    $("picture").addEventListener("click", ({ target }) =>
      target.closest("button:not(#tools *)")?.focus({ preventScroll: true }),
    );
    $("tools").addEventListener("click", ({ target: { value } }) => value && this.#use(value));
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

  #tileAt(at) {
    return this.#rows.flat()[at];
  }

  #put(at, tile) {
    this.#rows[Math.floor(at / this.#width)][at % this.#width] = tile;
    this.onTyped(at);
  }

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
      Object.assign($("tiles").children[at], {
        ariaLabel: `${tile ?? "hole"}, ${place}`.replace(/^,/, "empty,"),
        tabIndex: at === this.#at ? 0 : -1,
      });
    });
    this.#showTools();
  }

  clear(height, width) {
    this.#onChange(
      Array.from({ length: height }, () => Array(width).fill("")),
      false,
    );
    this.#focus(0);
  }

  erase() {
    this.#focus(isEmpty(this.#tileAt(this.#at)) ? Math.max(0, this.#at - 1) : this.#at);
    this.#put(this.#at, "");
    this.#onChange(this.#rows);
  }

  #focus(at) {
    if (!this.#composed) $("tiles").children[at].focus({ preventScroll: true });
    this.#select(at);
  }

  #advance(to, from) {
    this.#focus(to);
    this.#justTyped = from;
    this.#showTools();
  }

  #select(at) {
    $("tiles").children[this.#at].tabIndex = -1;
    [this.#at, this.#justTyped, this.#finished] = [at, null, false];
    $("tiles").children[at].tabIndex = 0;
    $("tools").hidden = false;
    this.#showTools();
  }

  #showTools() {
    const pressed = [
      bonusOf(this.#tileAt(this.#justTyped ?? this.#at)),
      this.#tileAt(this.#at) === null && ".",
    ];
    for (const tool of $("tools").querySelectorAll("[value]"))
      tool.ariaPressed = pressed.includes(tool.value);
  }

  #move(event) {
    const [down, right] = ARROWS[event.key] ?? [];
    if (down === undefined && event.key !== "Enter" && event.key !== "Escape") return;
    event.preventDefault();
    const [row, column] = [this.cell[0] + down, this.cell[1] + right];
    if (down === undefined) this.#finish();
    else if (this.#rows[row]?.[column] !== undefined) this.#focus(row * this.#width + column);
  }

  #finish() {
    this.#finished = true;
    this.#onDone();
  }

  #input({ target, inputType }) {
    const typed = target.value.normalize().match(/\p{L}\p{M}*|[.?\d]/gu) ?? [];
    const taken = this.#composed ?? (inputType?.startsWith("delete") ? [FILLER] : []);
    if (this.#composed) this.#composed = typed;
    else target.value = FILLER;
    const same = [...taken, null].findIndex((letter, at) => letter !== typed[at]);
    for (let extra = same; extra < taken.length; extra++) this.erase();
    if (typed.length > same) this.#type(typed.slice(same));
  }

  #type(letters) {
    const wasUnfinished = this.#rows.flat().some(isEmpty);
    let [next, last] = [this.#at, this.#justTyped];
    for (const letter of letters) {
      if (this.hasQu && /^u$/i.test(letter) && /^q(:|$)/i.test(this.#tileAt(last) ?? "")) {
        this.#put(last, this.#tileAt(last).replace(/q/i, "$&u"));
      } else if (next >= 0) {
        const bonus = bonusOf(this.#tileAt((last = next)));
        this.#put(last, letter === "." ? null : letter + (bonus && `:${bonus}`));
        next = this.#rows.flat().findIndex((tile, at) => at > last && tile !== null);
      }
    }
    const empty = this.#rows.flat().findIndex(isEmpty);
    const done = empty < 0 && (wasUnfinished || next < 0);
    this.#onChange(this.#rows);
    if (!done)
      return this.#advance(next < 0 ? empty : next, this.#tileAt(last) === null ? null : last);
    this.#select(last);
    this.#finish();
    $("tools").hidden = !this.hasBonuses; // the last letter may have one too
  }

  // A bonus is tapped after its letter, when the cursor has already moved on.
  #use(tool) {
    const at = tool === "." ? this.#at : (this.#justTyped ?? this.#at);
    const [tile, face] = [this.#tileAt(at), this.#tileAt(at)?.split(":")[0] ?? ""];
    if (tool === "." && tile !== null) this.#type(["."]);
    else {
      this.#put(at, tool === "." || tool === bonusOf(tile) ? face : `${face}:${tool}`);
      this.#onChange(this.#rows);
    }
  }
}

// It may have its bonus already.
export const isEmpty = (tile) => tile !== null && tile.split(":")[0] === "";
