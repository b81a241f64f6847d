// Making elements. Children are appended as nodes or as text, never parsed as markup.

/**
 * An element that the page is known to have. types/pages.d.ts gives its type by its id.
 * @template {string} Id
 * @param {Id} id
 */
export const $ = (id) => /** @type {ElementById<Id>} */ (document.getElementById(id));

/**
 * A value that cannot be missing, though its type says that it may be.
 * @template T
 * @param {T} value
 */
export function present(value) {
  if (value === null || value === undefined) throw new TypeError("A part of the page is missing.");
  return value;
}

/** @param {Event} event */
export const targetOf = (event) => /** @type {HTMLElement} */ (event.target);

/**
 * The target of an event that comes from a control, and so has a name and a value.
 * @param {Event} event
 */
export const controlOf = (event) => /** @type {HTMLInputElement} */ (event.target);

/** @param {HTMLFormElement} form */
export const fieldsOf = (form) => /** @type {Fields} */ (/** @type {unknown} */ (form.elements));

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
export const all = (parent, selector) =>
  /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children.map((child) => (typeof child === "number" ? String(child) : child)));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {number} value */
export const number = (value) => value.toLocaleString("en");

/**
 * @param {number} count
 * @param {string} noun
 */
export const plural = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

/**
 * Scrolls `pane` to `element`. Unlike scrollIntoView, this never moves the page itself.
 * @param {Element} pane
 * @param {Element} element
 */
export function reveal(pane, element) {
  const outer = pane.getBoundingClientRect();
  const inner = element.getBoundingClientRect();
  // The margin keeps in view what leads up to the element.
  const margin = outer.height / 5;
  if (inner.top < outer.top + margin || inner.bottom > outer.bottom - margin) {
    pane.scrollTop += inner.top - outer.top - outer.height / 2;
  }
  if (inner.width < outer.width && (inner.left < outer.left || inner.right > outer.right)) {
    pane.scrollLeft += inner.left - outer.left - outer.width / 2;
  }
}

/** @returns {PageOptions} */
export const pageOptions = () => JSON.parse($("options").content);

/**
 * @param {string} href
 * @param {string} name
 */
export const save = (href, name) => html("a", { href, download: name }).click();

/**
 * Reads JSON that has been compressed and then put in base 64.
 * @template T
 * @param {string} text
 * @returns {Promise<T>}
 */
export function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

/**
 * Each note as a sentence. Any that is empty is skipped.
 * @param {...(string | null | undefined)} notes
 */
export const sentences = (...notes) =>
  notes
    .flatMap((each) => each || [])
    .map((each) => `${each[0].toUpperCase()}${each.slice(1)}`.replace(/[^.?]$/, "$&."))
    .join(" ");

/**
 * @param {Blob} file
 * @returns {Promise<string>}
 */
export const base64Of = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split("base64,")[1] ?? "");
    reader.onerror = () => reject(new Error("This file cannot be read."));
    reader.readAsDataURL(file);
  });
