// The trie as a tree that grows to the right, as it stands at any step of a trace.

import { reveal, svg } from "./dom.js";

const [ACROSS, DOWN, RADIUS] = [52, 40, 14];
// A larger trie is drawn only around its active branch, so that a step costs the same however large.
const MOST_DRAWN = 250;
const BRANCH_DRAWN = 12;

export class TrieView {
  #pane;
  #nodes;
  #places;

  constructor(pane, { nodes, steps }) {
    this.#pane = pane;
    // The steps at which each node is born, gains a word, gives it up, and is pruned.
    const never = Infinity;
    this.#nodes = nodes.map((node) => ({
      ...node,
      children: [],
      grow: -1,
      insert: never,
      found: never,
      prune: never,
    }));
    this.#nodes.forEach((node) => {
      node.parent = this.#nodes[node.parent];
      node.parent?.children.push(node);
    });
    steps.forEach(({ kind, node }, index) => {
      if (node !== null && kind in this.#nodes[node]) this.#nodes[node][kind] = index;
    });
    this.#places = nodes.length <= MOST_DRAWN ? layOut(this.#nodes[0], () => true) : null;
  }

  get partial() {
    return this.#places === null;
  }

  countAt(index) {
    return this.#nodes.filter((node) => node.grow <= index && index < node.prune).length;
  }

  draw(index, step) {
    const current = this.#nodes[step.node ?? 0];
    const branch = [];
    for (let node = current; node; node = node.parent) branch.push(node);
    const active = new Set(step.node === null ? [] : branch);
    const near = new Set(branch.slice(0, BRANCH_DRAWN));
    const top = [...near].at(-1);
    const places =
      this.#places ?? layOut(top, (node) => near.has(node.parent) && node.grow <= index);

    const [edges, bodies] = [svg("g"), svg("g")];
    let [width, height, marker] = [0, 0, null];
    for (const [node, [x, y]] of places) {
      [width, height] = [Math.max(width, x + 22), Math.max(height, y + 22)];
      if (node.grow > index) continue;
      const state = node.prune <= index ? "gone" : active.has(node) ? "active" : "";
      const className = node === current && step.node !== null ? `${state} current` : state;
      if (node !== top && places.has(node.parent)) {
        const [fromX, fromY] = places.get(node.parent);
        const d = `M${fromX + RADIUS} ${fromY}C${x - 26} ${fromY} ${fromX + 26} ${y} ${x - RADIUS} ${y}`;
        edges.append(svg("g", { class: className }, svg("path", { d })));
      }
      const body = svg(
        "g",
        { class: `node ${className}`, transform: `translate(${x} ${y})` },
        svg("circle", { class: "body", r: RADIUS }),
        svg("text", {}, node.letter || "•"),
      );
      if (node.insert <= index) {
        body.append(svg("circle", { class: index < node.found ? "holds" : "gave", r: RADIUS + 4 }));
      }
      bodies.append(body);
      if (node === current) marker = body;
    }
    const fit = Math.min(
      (this.#pane.clientWidth - 4) / width,
      (this.#pane.clientHeight - 4) / height,
    );
    const scale = this.partial ? 0.8 : Math.max(0.5, Math.min(fit, 2.2));
    const size = {
      viewBox: `0 0 ${width} ${height}`,
      width: width * scale,
      height: height * scale,
    };
    this.#pane.replaceChildren(svg("svg", { ...size, "aria-hidden": true }, edges, bodies));
    if (marker) reveal(this.#pane, marker);
  }
}

// Each leaf gets a row, and each parent sits midway between its first and last child.
function layOut(root, isDrawn) {
  const places = new Map();
  let rows = 0;
  const place = (node, depth) => {
    const below = node.children.filter(isDrawn).map((child) => place(child, depth + 1));
    const y = below.length ? (below[0] + below.at(-1)) / 2 : 22 + DOWN * rows++;
    places.set(node, [22 + ACROSS * depth, y]);
    return y;
  };
  place(root, 0);
  return places;
}
