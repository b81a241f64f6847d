// What the browser keeps. Its storage may be full or forbidden, and a page must work without it.

/** @typedef {"localStorage" | "sessionStorage"} StorageName */

/**
 * With no `value` this reads, and gives null if there is nothing. Otherwise it writes, and gives
 * null if that fails.
 * @template T
 * @param {StorageName} storage
 * @param {string} key
 * @param {T} [value]
 * @returns {T | null}
 */
export function stored(storage, key, value) {
  try {
    if (value === undefined) return JSON.parse(window[storage].getItem(key) ?? "null");
    window[storage].setItem(key, JSON.stringify(value));
    return value;
  } catch {
    return null;
  }
}

/** @param {StorageName} storage */
export function keysOf(storage) {
  try {
    return Object.keys(window[storage]);
  } catch {
    return [];
  }
}
