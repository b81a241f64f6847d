// A whole dictionary from a file. It is sent once, and kept here in case the server forgets it.

import { $, plural } from "./dom.js";
import { upload } from "./server.js";

const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

// Storage may be forbidden, and then the file lasts only as long as the page.
async function inStore(use) {
  const opening = indexedDB.open("wordgrid");
  opening.onupgradeneeded = () => opening.result.createObjectStore("dictionary");
  const database = await settled(opening);
  return settled(use(database.transaction("dictionary", "readwrite").objectStore("dictionary")));
}

export class Dictionary {
  #file = null;
  #field;
  #sent = null;

  constructor(field, onChosen) {
    this.#field = field;
    $("file").addEventListener("change", () => {
      [this.#file] = $("file").files;
      if (!this.#file) return;
      inStore((store) => store.put(this.#file, "latest")).catch(() => {});
      field.value = this.#file.name;
      this.#sent = null;
      onChosen();
    });
  }

  // Calls `ask(words)` with the server's name for the dictionary.
  async use(language, ask) {
    const key = `${this.#field.value} ${language}`;
    if (this.#sent?.key === key) {
      try {
        return await ask(await this.#sent.words);
      } catch (error) {
        if (error.field !== "dictionary" && !this.#sent.failed) throw error;
      }
    }
    // Not abandoned with the question, or typing a board would start it again at every letter.
    const sent = (this.#sent = { key, words: this.#send(language) });
    sent.words.catch(() => (sent.failed = true));
    return ask(await sent.words);
  }

  async #send(language) {
    this.#file ??= await inStore((store) => store.get("latest")).catch(() => null);
    const { name } = this.#file ?? {};
    if (name !== this.#field.value) {
      const message = `This link is for the dictionary “${this.#field.value}”, which this browser does not have. Choose its file`;
      throw Object.assign(new Error(message), { refused: true, field: "list" });
    }
    $("file-note").textContent = `Reading ${name}…`;
    const query = new URLSearchParams({ name, ...(language && { language }) });
    const { words, count, note } = await upload(`api/lists?${query}`, this.#file).catch((error) => {
      $("file-note").textContent = "";
      throw Object.assign(error, { field: "list" });
    });
    $("file-note").textContent = `${name}: ${plural(count, "word")}${note && `; ${note}`}.`;
    return words;
  }
}
