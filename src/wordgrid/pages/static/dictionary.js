// A whole dictionary from a file. It is sent once, and kept here in case the server forgets it.

import { $, plural } from "./dom.js";
import { upload } from "./server.js";
import { keptFile } from "./storage.js";

export class Dictionary {
  /** @type {File | null} */
  #file = null;
  #field;
  /** @type {{key: string, words: Promise<string>, failed: boolean} | null} */
  #sent = null;

  /**
   * @param {HTMLInputElement} field The control that holds the file's name.
   * @param {() => void} onChosen
   */
  constructor(field, onChosen) {
    this.#field = field;
    $("file").addEventListener("change", () => {
      this.#file = $("file").files?.[0] ?? null;
      if (!this.#file) return;
      keptFile("latest", this.#file);
      field.value = this.#file.name;
      this.#sent = null;
      onChosen();
    });
  }

  /**
   * Calls `ask` with the server's name for the dictionary.
   * @template T
   * @param {string} language
   * @param {(words: string) => Promise<T>} ask
   */
  async use(language, ask) {
    const key = `${this.#field.value} ${language}`;
    if (this.#sent?.key === key) {
      try {
        return await ask(await this.#sent.words);
      } catch (error) {
        const wasForgotten = /** @type {Failure} */ (error).field === "dictionary";
        if (!wasForgotten && !this.#sent?.failed) throw error;
      }
    }
    // The upload outlives its question, or typing a board would start it again at every letter.
    const sent = { key, words: this.#send(language), failed: false };
    this.#sent = sent;
    sent.words.catch(() => {
      sent.failed = true;
    });
    return ask(await sent.words);
  }

  /** @param {string} language */
  async #send(language) {
    this.#file ??= await keptFile("latest");
    const file = this.#file;
    if (!file || file.name !== this.#field.value) {
      const message = `This link is for the dictionary “${this.#field.value}”, which this browser does not have. Choose its file`;
      throw Object.assign(new Error(message), { refused: true, field: "list" });
    }
    const { name } = file;
    $("file-note").textContent = `Reading ${name}…`;
    const query = new URLSearchParams({ name, ...(language && { language }) });
    const { words, count, note } = await upload(`api/lists?${query}`, file).catch((error) => {
      $("file-note").textContent = "";
      throw Object.assign(error, { field: "list" });
    });
    $("file-note").textContent = `${name}: ${plural(count, "word")}${note && `; ${note}`}.`;
    return words;
  }
}
