// The trie as a tree that grows to the right, as it stands at any step of a trace.

import { present, reveal, svg } from "./dom.js";

/**
 * A node, with the steps at which it is born, gains a word, gives it up, and is pruned.
 * @typedef {object} Vertex
 * @property {string} letter
 * @property {Vertex | null} parent
 * @property {Vertex[]} children
 * @property {number} grow
 * @property {number} insert
 * @property {number} found
 * @property {number} prune
 */

const ACROSS = 52;
const DOWN = 40;
const RADIUS = 14;
// A larger trie is drawn only around its active branch, so that a step costs the same at any size.
const MOST_DRAWN = 250;
const BRANCH_DRAWN = 12;

export class TrieView {
  #pane;
  /** @type {Vertex[]} */
  #nodes;
  #places;

  /**
   * @param {HTMLElement} pane
   * @param {Pick<Reply.Trace, "nodes" | "steps">} trace
   */
  constructor(pane, { nodes, steps }) {
    this.#pane = pane;
    const never = Infinity;
    this.#nodes = nodes.map(({ letter }) => ({
      letter,
      parent: null,
      children: [],
      grow: -1,
      insert: never,
      found: never,
      prune: never,
    }));
    for (const [at, { parent }] of nodes.entries()) {
      if (parent === null) continue;
      this.#nodes[at].parent = this.#nodes[parent];
      this.#nodes[parent].children.push(this.#nodes[at]);
    }
    for (const [index, { kind, node }] of steps.entries()) {
      const changesNode =
        kind === "grow" || kind === "insert" || kind === "found" || kind === "prune";
      if (node !== null && changesNode) this.#nodes[node][kind] = index;
    }
    this.#places = nodes.length <= MOST_DRAWN ? layOut(this.#nodes[0], () => true) : null;
  }

  get partial() {
    return this.#places === null;
  }

  /** @param {number} index */
  countAt(index) {
    return this.#nodes.filter((node) => node.grow <= index && index < node.prune).length;
  }

  /**
   * @param {number} index
   * @param {{node: number | null}} step
   */
  draw(index, step) {
    const current = this.#nodes[step.node ?? 0];
    const branch = branchTo(current);
    const active = new Set(step.node === null ? [] : branch);
    const near = new Set(branch.slice(0, BRANCH_DRAWN));
    const top = present([...near].at(-1));
    /** @param {Vertex} node */
    const isNear = (node) => node.parent !== null && near.has(node.parent) && node.grow <= index;
    const places = this.#places ?? layOut(top, isNear);

    const edges = svg("g");
    const bodies = svg("g");
    let width = 0;
    let height = 0;
    let marker = null;
    for (const [node, [x, y]] of places) {
      width = Math.max(width, x + 22);
      height = Math.max(height, y + 22);
      if (node.grow > index) continue;
      let state = "";
      if (node.prune <= index) state = "gone";
      else if (active.has(node)) state = "active";
      const className = node === current && step.node !== null ? `${state} current` : state;
      const from = node !== top && node.parent && places.get(node.parent);
      if (from) edges.append(svg("g", { class: className }, curve(from, [x, y])));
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

/**
 * The node and its ancestors, with the root last.
 * @param {Vertex} node
 * @returns {Vertex[]}
 */
function branchTo(node) {
  const branch = [node];
  for (let above = node.parent; above; above = above.parent) branch.push(above);
  return branch;
}

/**
 * @param {number[]} from
 * @param {number[]} to
 */
function curve([fromX, fromY], [x, y]) {
  const bends = `${x - 26} ${fromY} ${fromX + 26} ${y}`;
  return svg("path", { d: `M${fromX + RADIUS} ${fromY}C${bends} ${x - RADIUS} ${y}` });
}

/**
 * Each leaf gets a row, and each parent sits midway between its first and last child.
 * @param {Vertex} root
 * @param {(node: Vertex) => boolean} isDrawn
 */
function layOut(root, isDrawn) {
  /** @type {Map<Vertex, number[]>} */
  const places = new Map();
  let rows = 0;
  /** @type {(node: Vertex, depth: number) => number} */
  const place = (node, depth) => {
    const below = node.children.filter(isDrawn).map((child) => place(child, depth + 1));
    const isLeaf = below.length === 0;
    const y = isLeaf ? 22 + DOWN * rows : (below[0] + below[below.length - 1]) / 2;
    if (isLeaf) rows++;
    places.set(node, [22 + ACROSS * depth, y]);
    return y;
  };
  place(root, 0);
  return places;
}
