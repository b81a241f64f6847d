// What the browser keeps. Its storage may be full or forbidden, and a page must work without it.

// With no `value` this reads, and gives null if there is nothing. Otherwise it writes.
export function stored(storage, key, value) {
  try {
    if (value === undefined) return JSON.parse(window[storage].getItem(key));
    window[storage].setItem(key, JSON.stringify(value));
    return value;
  } catch {
    return null;
  }
}

export function keysOf(storage) {
  try {
    return Object.keys(window[storage]);
  } catch {
    return [];
  }
}
