// Where a page's state is kept: in its link, and in the browser for what a link cannot hold.

import { stored } from "./storage.js";

/** @typedef {[id: string, text: string][]} Texts */

const LONGEST_IN_A_LINK = 16_000; // characters of one field, once encoded
const MOST_KEPT = 20;
const KEPT = "-kept"; // `words-kept=ID` stands in for `words=…`
const [DRAFT, TEXTS] = [`wordgrid ${location.pathname}`, "wordgrid texts"];
/** @type {Set<string>} */
const drafted = new Set(); // the ids that were made for this entry of the history

/**
 * An edit of a text that only this entry of the history had takes its place.
 * @param {string} text
 * @param {string | null} replacedId
 */
function keep(text, replacedId) {
  /** @type {Texts} */
  const texts = stored("localStorage", TEXTS) ?? [];
  const known = texts.find((each) => each[1] === text)?.[0];
  if (known && known === texts[0][0]) return known;
  const id = known ?? Math.random().toString(36).slice(2, 10);
  const others = texts.filter(
    ([each]) => each !== id && (each !== replacedId || !drafted.has(each)),
  );
  if (!known) drafted.add(id);
  const newestFirst = [[id, text], ...others].slice(0, MOST_KEPT);
  while (newestFirst.length && !stored("localStorage", TEXTS, newestFirst)) newestFirst.pop();
  return id;
}

/** @param {string | number | null} value */
const isLong = (value) =>
  new URLSearchParams({ "": String(value) }).toString().length > LONGEST_IN_A_LINK;

/**
 * The names of the fields that a link to `state` cannot hold.
 * @param {LinkState} state
 */
export const leftOutOfLink = (state) => Object.keys(state).filter((name) => isLong(state[name]));

/**
 * @param {LinkState} state
 * @param {boolean} asNewEntry
 */
export function writeLink(state, asNewEntry) {
  if (asNewEntry) drafted.clear();
  const old = new URLSearchParams(location.hash.slice(1));
  const parts = Object.entries(state).map(([name, value]) =>
    isLong(value)
      ? [name + KEPT, keep(String(value), old.get(name + KEPT))]
      : [name, String(value)],
  );
  const link = `#${new URLSearchParams(parts)}`.replace(/%2F|%2C/g, decodeURIComponent);
  if (link !== location.hash) history[asNewEntry ? "pushState" : "replaceState"](null, "", link);
  writeDraft(state);
}

/**
 * The link follows only at a pause in typing, so this tab has a copy that is never behind.
 * @param {LinkState | null} state
 */
export const writeDraft = (state) =>
  stored("sessionStorage", DRAFT, { link: location.hash, state });

/**
 * The state to open on, or null for the page's own example; and the fields that could not be had.
 * @param {boolean} pageIsLoading
 * @returns {{state: Values | null, lost: string[]}}
 */
export function readLink(pageIsLoading) {
  drafted.clear();
  /** @type {{link: string, state: Values | null} | null | false} */
  const draft = pageIsLoading && stored("sessionStorage", DRAFT);
  const visits = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const followed = visits[0]?.type === "navigate";
  if (draft && (!location.hash || (draft.link === location.hash && !followed)))
    return { state: draft.state, lost: [] };
  /** @type {[Values, string[]]} */
  const [state, lost] = [{}, []];
  for (const [key, value] of new URLSearchParams(location.hash.slice(1))) {
    const name = key.endsWith(KEPT) ? key.slice(0, -KEPT.length) : key;
    const text =
      name === key
        ? value
        : /** @type {Texts | null} */ (stored("localStorage", TEXTS))?.find(
            ([id]) => id === value,
          )?.[1];
    state[name] = text ?? "";
    if (text === undefined) lost.push(name);
  }
  return { state: location.hash ? state : null, lost };
}

/**
 * Version 1 of a link has no language, and each page always wrote one of these fields.
 * @param {Values | null} state
 */
export const isVersion1 = (state) =>
  state !== null &&
  !("language" in state) &&
  ["plain_q", "pruning", "paper"].some((name) => name in state);

/**
 * Its words were cut at every separator, with no titles or tables.
 * @param {string} text
 */
export const version1Entries = (text) =>
  (text.replace(/#.*|^[^\S\n]*[•◦‣·*–-][^\S\n]+/gm, "").match(/(?:"[^"\n]*"|[^,;\t\n])+/g) ?? [])
    .map((entry) => entry.replaceAll('"', "").trim())
    .filter(Boolean);
