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

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/**
 * Keeps a file that a link can only name. With no `file`, this gives the one that was kept.
 * @param {string} key
 * @param {File} [file]
 * @returns {Promise<File | null>}
 */
export async function keptFile(key, file) {
  try {
    const opening = indexedDB.open("wordgrid");
    opening.onupgradeneeded = () => opening.result.createObjectStore("dictionary");
    const database = await settled(opening);
    const store = database.transaction("dictionary", "readwrite").objectStore("dictionary");
    if (file) await settled(store.put(file, key));
    return file ?? (await settled(store.get(key))) ?? null;
  } catch {
    return null;
  }
}
