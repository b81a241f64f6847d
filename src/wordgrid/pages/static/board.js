// A board in SVG, with a path, a cell in question, or an answer key drawn over it.

import { svg } from "./dom.js";

const PITCH = 60;
const centre = ([row, column]) => [column * PITCH + PITCH / 2, row * PITCH + PITCH / 2];
const square = ([x, y], half) => ({
  x: x - half,
  y: y - half,
  width: 2 * half,
  height: 2 * half,
  rx: 9,
});

function letter({ label }, [x, y], largest, className = "") {
  const size = Math.min(largest, 64 / ([...label].length + 0.8));
  return svg("text", { x, y, "font-size": size, class: className }, label);
}

function worth({ value, bonus }, [x, y]) {
  const badge = [
    svg("rect", { class: `bonus ${bonus}`, x: x + 5, y: y - 31, width: 24, height: 14, rx: 7 }),
    svg("text", { class: "bonus", x: x + 17, y: y - 24 }, bonus.toUpperCase()),
  ];
  const corner = svg(
    "text",
    { class: "value", x: x + 20 - 2 * String(value).length, y: y + 19 },
    value,
  );
  return [...(bonus ? badge : []), ...(value === null ? [] : [corner])];
}

function capsule(path) {
  const [[x, y], [endX, endY]] = [centre(path[0]), centre(path.at(-1))];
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

// Lays `element`, a grid of controls, exactly over a board's cells.
export function overlay(element, height, width) {
  const margin = (cells) => `${400 / (cells * PITCH + 8)}%`;
  Object.assign(element.style, {
    inset: `${margin(height)} ${margin(width)}`,
    gridTemplate: `repeat(${height}, minmax(0, 1fr)) / repeat(${width}, minmax(0, 1fr))`,
  });
  element.parentElement.style.setProperty("--ratio", (width * PITCH + 8) / (height * PITCH + 8));
}

export class BoardView {
  #rows;
  #letterSize;
  #key;
  #marks;
  #trail;
  #stops;
  #focus;
  #path = [];

  // `looks` says how to draw each tile.
  constructor(element, played, looks) {
    const rows = played.map((tiles) => tiles.map((tile) => tile && looks[tile]));
    // Where cells are small, the letters must fill more of them.
    this.#letterSize = Math.max(rows.length, rows[0].length) > 7 ? 35 : 26;
    const faces = svg("g");
    const [letters, worths] = [0, 1].map(() => svg("g", { class: "overlay", "aria-hidden": true }));
    rows.forEach((tiles, row) =>
      tiles.forEach((tile, column) => {
        if (tile === null) return;
        faces.append(
          svg("rect", { class: `face ${tile.bonus}`, ...square(centre([row, column]), 27) }),
        );
        letters.append(letter(tile, centre([row, column]), this.#letterSize));
        worths.append(...worth(tile, centre([row, column])));
      }),
    );
    this.#rows = rows;
    [this.#key, this.#marks] = [0, 1].map(() => svg("g", { class: "overlay" }));
    [this.#trail, this.#stops, this.#focus] = [
      svg("polyline", { class: "trail" }),
      svg("g"),
      svg("g"),
    ];
    const overlay = svg(
      "g",
      { class: "overlay", "aria-hidden": true },
      this.#trail,
      this.#stops,
      this.#focus,
    );
    element.setAttribute(
      "viewBox",
      `-4 -4 ${rows[0].length * PITCH + 8} ${rows.length * PITCH + 8}`,
    );
    element.replaceChildren(faces, this.#key, this.#marks, letters, overlay, worths);
  }

  drawKey(paths) {
    this.#key.replaceChildren(...paths.map(capsule));
  }

  // `tints` gives the cells to colour, by class.
  drawTints(tints) {
    this.#marks.replaceChildren(
      ...Object.entries(tints).flatMap(([name, cells]) =>
        cells.map((cell) => svg("rect", { class: `tint ${name}`, ...square(centre(cell), 27) })),
      ),
    );
  }

  // `focus` is `{cell, kind, sign}`: a cell to ring, and the sign to put on its corner.
  drawPath(path, focus = null) {
    this.#trail.setAttribute("points", path.map(centre).join(" "));
    // Nearby steps share the start of their path, and laying out its letters again is slow.
    let shared = 0;
    while (shared < path.length && String(path[shared]) === String(this.#path[shared])) shared++;
    while (this.#stops.children.length > shared) this.#stops.lastChild.remove();
    this.#stops.append(...path.slice(shared).map((cell, at) => this.#stop(cell, shared + at + 1)));
    this.#path = path;

    const parts = [];
    if (focus?.kind === "reject" && path.length) {
      const [[x1, y1], [x2, y2]] = [centre(path.at(-1)), centre(focus.cell)];
      const between = (share) => [x1 + share * (x2 - x1), y1 + share * (y2 - y1)];
      parts.push(
        svg("polyline", { class: "probe reject", points: [0.3, 0.72].map(between).join(" ") }),
      );
    }
    if (focus) {
      const [height, width] = [this.#rows.length, this.#rows[0].length];
      // A cell that is off the board is shown as a sliver, on the edge that it lies beyond.
      const [row, column] = [height, width].map((side, at) =>
        Math.max(-0.88, Math.min(side - 0.12, focus.cell[at])),
      );
      const [x, y] = centre([row, column]);
      parts.push(
        svg("rect", { class: `ring ${focus.kind}`, ...square([x, y], 27) }),
        svg("circle", { class: `badge ${focus.kind}`, cx: x + 23, cy: y - 23, r: 9 }),
        svg("text", { class: "sign", x: x + 23, y: y - 23 }, focus.sign),
      );
    }
    this.#focus.replaceChildren(...parts);
  }

  #stop([row, column], order) {
    const [x, y] = centre([row, column]);
    return svg(
      "g",
      {},
      svg("circle", { class: order === 1 ? "stop first" : "stop", cx: x, cy: y, r: 19 }),
      letter(this.#rows[row][column], [x, y], this.#letterSize, "on-trail"),
      svg("text", { class: "order", x: x - 19, y: y - 19 }, order),
    );
  }
}
