// A board in SVG, with a path, a cell in question, or an answer key drawn over it.

import { present, svg } from "./dom.js";

/** @typedef {number[]} Point An x and a y. */
/** @typedef {{cell: Cell, kind: string, sign: string}} Focus A cell to ring, with a sign. */

const PITCH = 60;

/** @param {Cell} cell */
const centre = ([row, column]) => [column * PITCH + PITCH / 2, row * PITCH + PITCH / 2];

/**
 * @param {Point} middle
 * @param {number} half
 */
const square = ([x, y], half) => ({
  x: x - half,
  y: y - half,
  width: 2 * half,
  height: 2 * half,
  rx: 9,
});

/**
 * @param {Reply.Look} look
 * @param {Point} middle
 * @param {number} largest
 */
function letter({ label }, [x, y], largest, className = "") {
  const size = Math.min(largest, 64 / ([...label].length + 0.8));
  return svg("text", { x, y, "font-size": size, class: className }, label);
}

/**
 * @param {Reply.Look} look
 * @param {Point} middle
 */
function worth({ value, bonus }, [x, y]) {
  const parts = [];
  if (bonus) {
    parts.push(
      svg("rect", { class: `bonus ${bonus}`, x: x + 5, y: y - 31, width: 24, height: 14, rx: 7 }),
      svg("text", { class: "bonus", x: x + 17, y: y - 24 }, bonus.toUpperCase()),
    );
  }
  if (value !== null) {
    const corner = { x: x + 20 - 2 * String(value).length, y: y + 19 };
    parts.push(svg("text", { class: "value", ...corner }, value));
  }
  return parts;
}

/**
 * A line from one cell towards another, which stops short of both their letters.
 * @param {Cell} from
 * @param {Cell} to
 */
function probe(from, to) {
  const [x1, y1] = centre(from);
  const [x2, y2] = centre(to);
  const ends = [0.3, 0.72].map((share) => [x1 + share * (x2 - x1), y1 + share * (y2 - y1)]);
  return svg("polyline", { class: "probe reject", points: ends.join(" ") });
}

/** @param {Path} path */
function capsule(path) {
  const [x, y] = centre(path[0]);
  const [endX, endY] = centre(path[path.length - 1]);
  const angle = (Math.atan2(endY - y, endX - x) * 180) / Math.PI;
  const width = Math.hypot(endX - x, endY - y) + 40;
  const transform = `rotate(${angle} ${x} ${y})`;
  return svg("rect", {
    class: "capsule",
    x: x - 20,
    y: y - 20,
    width,
    height: 40,
    rx: 20,
    transform,
  });
}

/**
 * Lays `element`, a grid of controls, exactly over a board's cells.
 * @param {HTMLElement} element
 * @param {number} height
 * @param {number} width
 */
export function overlay(element, height, width) {
  /** @param {number} cells */
  const margin = (cells) => `${400 / (cells * PITCH + 8)}%`;
  Object.assign(element.style, {
    inset: `${margin(height)} ${margin(width)}`,
    gridTemplate: `repeat(${height}, minmax(0, 1fr)) / repeat(${width}, minmax(0, 1fr))`,
  });
  const ratio = (width * PITCH + 8) / (height * PITCH + 8);
  element.parentElement?.style.setProperty("--ratio", String(ratio));
}

export class BoardView {
  #rows;
  #letterSize;
  #key = svg("g", { class: "overlay" });
  #marks = svg("g", { class: "overlay" });
  #trail = svg("polyline", { class: "trail" });
  #stops = svg("g");
  #focus = svg("g");
  /** @type {Path} */
  #path = [];

  /**
   * @param {SVGSVGElement} element
   * @param {Rows} played
   * @param {Record<string, Reply.Look>} looks How to draw each tile.
   */
  constructor(element, played, looks) {
    const rows = played.map((tiles) => tiles.map((tile) => (tile === null ? null : looks[tile])));
    // Where cells are small, the letters must fill more of them.
    this.#letterSize = Math.max(rows.length, rows[0].length) > 7 ? 35 : 26;
    const faces = svg("g");
    const decoration = { class: "overlay", "aria-hidden": true };
    const letters = svg("g", decoration);
    const worths = svg("g", decoration);
    for (const [row, tiles] of rows.entries()) {
      for (const [column, tile] of tiles.entries()) {
        if (tile === null) continue;
        const middle = centre([row, column]);
        faces.append(svg("rect", { class: `face ${tile.bonus}`, ...square(middle, 27) }));
        letters.append(letter(tile, middle, this.#letterSize));
        worths.append(...worth(tile, middle));
      }
    }
    this.#rows = rows;
    const path = svg("g", decoration, this.#trail, this.#stops, this.#focus);
    const width = rows[0].length * PITCH + 8;
    const height = rows.length * PITCH + 8;
    element.setAttribute("viewBox", `-4 -4 ${width} ${height}`);
    element.replaceChildren(faces, this.#key, this.#marks, letters, path, worths);
  }

  /** @param {Path[]} paths */
  drawKey(paths) {
    this.#key.replaceChildren(...paths.map(capsule));
  }

  /** @param {Record<string, Cell[]>} tints The cells to colour, by class. */
  drawTints(tints) {
    this.#marks.replaceChildren(
      ...Object.entries(tints).flatMap(([name, cells]) =>
        cells.map((cell) => svg("rect", { class: `tint ${name}`, ...square(centre(cell), 27) })),
      ),
    );
  }

  /**
   * @param {Path} path
   * @param {Focus | null} [focus]
   */
  drawPath(path, focus = null) {
    this.#trail.setAttribute("points", path.map(centre).join(" "));
    // Nearby steps share the start of their path, and laying out its letters again is slow.
    let shared = 0;
    while (shared < path.length && String(path[shared]) === String(this.#path[shared])) shared++;
    while (this.#stops.children.length > shared) this.#stops.lastChild?.remove();
    this.#stops.append(...path.slice(shared).map((cell, at) => this.#stop(cell, shared + at + 1)));
    this.#path = path;

    this.#focus.replaceChildren();
    if (!focus) return;
    const last = path.at(-1);
    if (focus.kind === "reject" && last) this.#focus.append(probe(last, focus.cell));
    this.#focus.append(...this.#ring(focus));
  }

  /** @param {Focus} focus */
  #ring({ cell, kind, sign }) {
    const sides = [this.#rows.length, this.#rows[0].length];
    // A cell that is off the board is shown as a sliver, on the edge that it lies beyond.
    const shown = sides.map((side, axis) => Math.max(-0.88, Math.min(side - 0.12, cell[axis])));
    const [x, y] = centre(shown);
    return [
      svg("rect", { class: `ring ${kind}`, ...square([x, y], 27) }),
      svg("circle", { class: `badge ${kind}`, cx: x + 23, cy: y - 23, r: 9 }),
      svg("text", { class: "sign", x: x + 23, y: y - 23 }, sign),
    ];
  }

  /**
   * @param {Cell} cell
   * @param {number} order
   */
  #stop([row, column], order) {
    const [x, y] = centre([row, column]);
    return svg(
      "g",
      {},
      svg("circle", { class: order === 1 ? "stop first" : "stop", cx: x, cy: y, r: 19 }),
      letter(present(this.#rows[row][column]), [x, y], this.#letterSize, "on-trail"),
      svg("text", { class: "order", x: x - 19, y: y - 19 }, order),
    );
  }
}
