// Typing a board straight into its tiles. A tile is its text, "" while it is empty, or null for a hole.

import { overlay } from "./board.js";
import { $, html } from "./dom.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
// Some phones report Backspace only if there is something to delete.
const FILLER = " ";

const bonusOf = (tile) => tile?.split(":")[1] ?? "";

export class TileEditor {
  #onChange; #rows = [[]]; #at = 0;

  // `onChange(rows)` is called after each edit, and `onDone()` once the last empty tile is typed.
  constructor(onChange, onDone) {
    this.#onChange = onChange;
    const tiles = $("tiles");
    tiles.addEventListener("focusin", ({ target }) => this.#select([...tiles.children].indexOf(target)));
    $("picture").addEventListener("focusout", ({ relatedTarget }) => {
      if (!relatedTarget?.closest("#tiles, #tools")) $("tools").hidden = true;
    });
    tiles.addEventListener("keydown", (event) => this.#move(event));
    tiles.addEventListener("input", ({ target, inputType, isComposing }) => {
      // A dead key's accent is not a letter yet. A phone's keyboard, though, composes every word.
      if (isComposing && !/\p{L}/u.test(target.value)) return;
      const typed = target.value.normalize().match(/\p{L}\p{M}*|[.?]/gu) ?? [];
      target.value = FILLER;
      if (inputType?.startsWith("delete")) this.#erase();
      else if (typed.length && this.#type(typed)) onDone();
    });
    // The tile keeps the focus, and so a phone keeps its keyboard.
    $("tools").addEventListener("pointerdown", (event) => event.preventDefault());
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

  get #tile() {
    return this.#rows[this.cell[0]][this.cell[1]];
  }

  set #tile(text) {
    this.#rows[this.cell[0]][this.cell[1]] = text;
  }

  show(rows) {
    const count = rows.length * rows[0].length;
    this.#rows = rows.map((row) => [...row]);
    if ($("tiles").children.length !== count) {
      const plain = { type: "text", value: FILLER, autocapitalize: "off", autocorrect: "off", spellcheck: false };
      $("tiles").replaceChildren(...Array.from({ length: count }, () => html("input", plain)));
      this.#at = 0;
    }
    overlay($("tiles"), rows.length, this.#width);
    rows.flat().forEach((tile, at) => {
      const place = `row ${Math.floor(at / this.#width) + 1}, column ${(at % this.#width) + 1}`;
      Object.assign($("tiles").children[at], { ariaLabel: `${tile ?? "hole"}, ${place}`.replace(/^,/, "empty,"), tabIndex: at === this.#at ? 0 : -1 });
    });
    this.#showTools();
  }

  clear(height, width) {
    this.#onChange(Array.from({ length: height }, () => Array(width).fill("")));
    this.#focus(0);
  }

  #focus(at) {
    $("tiles").children[at]?.focus({ preventScroll: true });
  }

  #select(at) {
    $("tiles").children[this.#at].tabIndex = -1;
    this.#at = at;
    Object.assign($("tiles").children[at], { tabIndex: 0, value: FILLER }).setSelectionRange(1, 1);
    $("tools").hidden = false;
    this.#showTools();
  }

  #showTools() {
    for (const tool of $("tools").querySelectorAll("[value]")) {
      tool.ariaPressed = tool.value === (this.#tile === null ? "." : bonusOf(this.#tile));
    }
  }

  #move(event) {
    const [down, right] = ARROWS[event.key] ?? [];
    if (down === undefined) return;
    event.preventDefault();
    const [row, column] = [this.cell[0] + down, this.cell[1] + right];
    if (this.#rows[row]?.[column] !== undefined) this.#focus(row * this.#width + column);
  }

  // Whether this finished the board.
  #type(letters) {
    const wasUnfinished = this.#rows.flat().some(isEmpty);
    let next = this.#at;
    for (const letter of letters) {
      if (next < 0) break;
      this.#at = next;
      const bonus = bonusOf(this.#tile);
      this.#tile = letter === "." ? null : letter + (bonus && `:${bonus}`);
      next = this.#rows.flat().findIndex((tile, at) => at > this.#at && tile !== null);
    }
    this.#onChange(this.#rows);
    const empty = this.#rows.flat().findIndex(isEmpty);
    const done = empty < 0 && (wasUnfinished || next < 0);
    if (!done) this.#focus(next < 0 ? empty : next);
    return done;
  }

  #erase() {
    if (isEmpty(this.#tile) && this.#at > 0) this.#focus(this.#at - 1);
    this.#tile = "";
    this.#onChange(this.#rows);
  }

  #use(tool) {
    const [tile, face] = [this.#tile, this.#tile?.split(":")[0] ?? ""];
    if (tool === "." && tile !== null) this.#type(["."]);
    else {
      this.#tile = tool === "." || tool === bonusOf(tile) ? face : `${face}:${tool}`;
      this.#onChange(this.#rows);
    }
  }
}

// It may have its bonus already.
export const isEmpty = (tile) => tile !== null && tile.split(":")[0] === "";
