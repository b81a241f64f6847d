// What people type, paste or open. It is read once, and then adds to or replaces just the part of
// the page's content that it holds. This shows what was read, and lets the user overrule that.

import { entriesOf, filledIn, NOTHING } from "./content.js";
import { $, base64Of, fieldsOf, html, plural, present, sentences } from "./dom.js";
import { EntryTable } from "./entries.js";
import { isVersion1, version1Entries } from "./link.js";
import { post } from "./server.js";

/**
 * @typedef {object} Source
 * @property {"board" | "words"} expect
 * @property {string} [text]
 * @property {File} [file]
 * @property {object} [theme] A request for built-in themes, in place of a text or a file.
 * @property {Record<string, unknown>} [answers] What the user has said of how to read it.
 * @property {boolean} [replaces] Whether its words replace the others, if the user has said.
 */

/** @type {Record<string, string>} */
const QUESTIONS = {
  column: "Words",
  theme_column: "Themes in column",
  layout: "Themes",
  sheet: "Sheet",
  unmarked: "Plain lines",
  names: "",
};
/** @type {Reply.Choice} */
const LAYOUTS = {
  option: "layout",
  values: ["columns", "rows", "pairs"],
  titles: ["A column each", "A row each", "Theme and word"],
};
const DETAILS = /** @type {const} */ (["message", "difficulty", "note", "size", "drawing"]);
const ONE_PHRASE = /^[\p{L}\p{M}\d'’]+( [\p{L}\p{M}\d'’]+)*\s*$/u;
const SHORTEST_BOARD = 4; // characters; less is pasted as a correction

export class Reader {
  #question;
  #fields;
  #table;
  /** @type {{source: Source, choices: Reply.Choice[], before: Values | null} | null} */
  #latest = null; // which can still be read in another way
  /** @type {Values[]} */
  #undoable = [];
  /** @type {Values | null} */
  #unreadLink = null;
  #turn = Promise.resolve();
  #answering = Promise.resolve();
  /**
   * Whether clues and themes are in use. `themes` is null on a page that could use them.
   * @type {() => {clues: boolean, themes: boolean | null, rules: string | null}}
   */
  wants = () => ({ clues: false, themes: false, rules: null });
  /**
   * Lets the page choose the options that go with what was read.
   * @type {(reading: Reply.Pasted) => void}
   */
  onRead = () => {};

  /**
   * @param {HTMLFormElement} form
   * @param {import("./question.js").Question<any>} question
   */
  constructor(form, question) {
    this.#question = question;
    this.#fields = fieldsOf(form);
    this.#table = new EntryTable(
      $("entries"),
      (content) => {
        this.#forget();
        question.typed(content);
      },
      (content, said) => this.#edit(content, said),
    );
    question.prepare = (signal) => this.#readWhatWaits(signal);
    form.addEventListener("opened", (event) => {
      this.#forget();
      this.#unreadLink = /** @type {CustomEvent<Values | null>} */ (event).detail;
    });
    // Undo would take back an option that was chosen since, too.
    form.addEventListener("input", ({ target }) => {
      if (target !== this.#fields.words && target instanceof Element && target.matches("[name]")) {
        this.#forget();
      }
    });
    this.#listenToTheBoard();
    this.#listenToTheWords();
  }

  #listenToTheBoard() {
    const { board } = this.#fields;
    board?.addEventListener("paste", (event) => {
      const text = present(event.clipboardData).getData("text");
      if (text.trim().length < SHORTEST_BOARD) return;
      event.preventDefault();
      this.pasteBoard(text);
    });
    // While it is being typed, only its board is taken. A list under it waits until the end.
    board?.addEventListener("change", () => this.#hasUnreadBoard && this.#question.refresh());
  }

  #listenToTheWords() {
    const { words, title } = this.#fields;
    words.addEventListener("input", (event) => {
      const { inputType = "", data } = /** @type {InputEvent} */ (event);
      if (inputType.startsWith("insertFrom") || data?.includes("\n")) this.#addFromTheBox();
    });
    words.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      this.#addTyped();
    });
    words.addEventListener("blur", () => this.finishTyping());
    // A box of one line would run a list's lines together.
    for (const box of /** @type {HTMLElement[]} */ ([title, $("entries")].filter(Boolean))) {
      box.addEventListener("paste", (event) => {
        const text = present(event.clipboardData).getData("text");
        if (!text.trim().includes("\n")) return;
        event.preventDefault();
        this.read({ expect: "words", text });
      });
    }
  }

  #addFromTheBox(answers = {}) {
    const { words } = this.#fields;
    const text = words.value;
    words.value = "";
    if (text.trim()) this.read({ expect: "words", text, answers });
  }

  // Where phrases are asked for, one that is typed is one entry, however many words it has.
  #addTyped() {
    const { words, title } = this.#fields;
    this.#addFromTheBox(title && ONE_PHRASE.test(words.value) ? { column: "1" } : {});
  }

  // Adds what is still being typed, and waits for the answer that has it.
  async finishTyping() {
    const wasRefused = this.#fields.words.value === this.#latest?.source.text;
    if (!wasRefused) this.#addTyped();
    await this.#turn;
    await this.#answering;
  }

  /**
   * A whole board takes the place of what its box has, and is never mixed with that.
   * @param {string} text
   */
  pasteBoard(text) {
    this.#fields.board.value = text;
    this.#fields.board.dispatchEvent(
      new InputEvent("input", { bubbles: true, inputType: "insertFromPaste" }),
    );
  }

  draw() {
    const { content } = this.#question;
    const { clues, themes } = this.wants();
    this.#table.draw(content, { clues, themes: Boolean(themes) });
    const { title } = this.#fields;
    const titleAsRead = title?.value && title.value === content.readTitle && !this.#isTheExample;
    const texts = new Set([...(titleAsRead ? [title.value] : []), ...content.leftOut]);
    const chips = [...texts].map((text) => this.#leftOutChip(text));
    if (content.leftOut.length > 2) {
      chips.push(
        html(
          "li",
          {},
          button("All of these", () => this.#addWords(content.leftOut)),
        ),
      );
    }
    $("left-out").replaceChildren(...chips);
  }

  // Reading

  /**
   * Reads a paste or a file, and puts what it holds into the page.
   * @param {Source} source
   */
  read(source) {
    // Words may be typed faster than they are read, so each takes its turn.
    this.#turn = this.#turn.then(() => this.#read(source));
    return this.#turn;
  }

  /** @param {Source} source */
  async #read(source) {
    $("taken").textContent = "Reading…";
    const reading = await this.#ask(source).catch((/** @type {Failure} */ error) => ({
      problem: error.message,
      choice: null,
    }));
    if (!("offers" in reading) || reading.problem) {
      this.#refuse(source, reading);
      return;
    }
    this.#take(reading, source);
    this.#answering = this.#question.changed();
  }

  /**
   * @param {Reply.Pasted} reading What the server made of a picture.
   * @param {number[]} unsure
   */
  takePicture(reading, unsure) {
    this.#forget();
    this.#take({ ...reading, note: "" }, { expect: "board" });
    this.#question.content = { ...this.#question.content, unsure };
    this.#question.changed();
  }

  /**
   * @param {Source} source
   * @param {AbortSignal} [signal]
   */
  async #ask({ expect, text, file, theme, answers }, signal) {
    const { clues, themes, rules } = this.wants();
    if (theme) return asAReading(await post("api/themes", theme, signal), Boolean(themes));
    const isOneLine = text !== undefined && !text.trim().includes("\n");
    const request = {
      ...(file ? { file: { name: file.name, data: await base64Of(file) } } : { text }),
      expect,
      rules,
      language: this.#fields.language.value || null,
      ...(expect === "words" && { clues, themes: themes && isOneLine ? null : themes }),
      ...answers,
    };
    return post("api/read", request, signal);
  }

  get #hasUnreadBoard() {
    const { board } = this.#fields;
    return Boolean(board) && board.value !== this.#question.boardText;
  }

  /**
   * The question calls this before it asks, for the text in a link and in the board's box.
   * @param {AbortSignal} signal
   */
  async #readWhatWaits(signal) {
    const link = this.#unreadLink;
    if (link && this.#fields.words.value.trim()) await this.#readLinkedWords(link, signal);
    if (this.#hasUnreadBoard) await this.#readBoard(link !== null, signal);
    this.#unreadLink = null;
  }

  /**
   * @param {boolean} isFromALink
   * @param {AbortSignal} signal
   */
  async #readBoard(isFromALink, signal) {
    const { board } = this.#fields;
    /** @type {Source} */
    const source = { expect: "board", text: board.value };
    const reading = await this.#ask(source, signal).catch((/** @type {Failure} */ error) => {
      throw Object.assign(error, { field: "board" });
    });
    signal.throwIfAborted();
    const isBeingTyped = this.#question.wasTyped && board.matches(":focus");
    if (reading.problem) {
      if (!isBeingTyped && board.value.trim()) this.#refuse(source, { problem: "", choice: null });
      throw Object.assign(new Error(reading.problem), { refused: true, field: "board" });
    }
    if (isBeingTyped || (isFromALink && !reading.words)) {
      const { unsure } = isFromALink ? this.#question.content : NOTHING;
      this.#question.content = { ...this.#question.content, board: reading.tiles, unsure };
      if (!isBeingTyped) board.value = this.#question.boardText;
    } else {
      this.#take(reading, source);
    }
  }

  /**
   * Links of versions 1 and 2 hold the text of a list, and what was decided about it.
   * @param {Values} link
   * @param {AbortSignal} signal
   */
  async #readLinkedWords(link, signal) {
    const { words, title } = this.#fields;
    const isOld = !("entries" in link);
    const text = isVersion1(link) ? JSON.stringify(version1Entries(words.value)) : words.value;
    const answers = {
      column: link.column || null,
      layout: link.layout || null,
      names: link.names === "on" || isVersion1(link),
      restore: link.restore?.split("\n").filter(Boolean) ?? [],
      remove: link.remove?.split("\n").filter(Boolean) ?? [],
      ...(isOld && { themes: Boolean(this.wants().themes) }),
    };
    /** @type {Source} */
    const source = { expect: "words", text, answers };
    const reading = await this.#ask(source, signal);
    signal.throwIfAborted();
    if (reading.problem) {
      this.#refuse(source, reading);
      return;
    }
    words.value = "";
    if (title && isOld && !("title" in link)) title.value = "";
    this.#question.content = this.#withWords(reading, false, title && !("title" in link));
    this.#question.draw();
  }

  // Putting it in the page

  /**
   * @param {Reply.Pasted} reading
   * @param {Source} source
   */
  #take(reading, source) {
    const question = this.#question;
    const { board, words } = this.#fields;
    // Another reading of the same source takes the place of the last.
    const earlier = this.#latest?.source === source ? this.#latest.before : null;
    if (earlier) question.restore(present(this.#undoable.pop()));
    if (this.#latest?.source === source && words.value === source.text) words.value = "";
    if (board && board.value === source.text) board.value = question.boardText;
    const before = question.state;
    this.#undoable.push(before);

    const hasBoard = Boolean(board && reading.tiles);
    const count = entriesIn(reading).length;
    const countBefore = question.content.entries.length;
    const hadWords = filledIn(question.content.entries).length > 0 && !this.#isTheExample;
    // One sheet has one theme, while a book gathers them.
    const isWhole = hasBoard || source.file || (source.theme && !this.wants().themes);
    const replaces = source.replaces ?? (Boolean(isWhole) || !hadWords);
    if (count) question.content = this.#withWords(reading, replaces, true);
    if (hasBoard) {
      question.content = { ...question.content, board: reading.tiles, unsure: [] };
      board.value = question.boardText;
    }
    this.onRead(reading);
    question.draw();

    const earlierChoices = this.#latest?.source === source ? this.#latest.choices : [];
    const layouts = ["columns", "rows"].includes(reading.layout ?? "") ? [LAYOUTS] : [];
    const choices = merged(earlierChoices, [...reading.offers, ...layouts]);
    this.#latest = { source, choices, before };
    const added = question.content.entries.length - (replaces ? 0 : countBefore);
    const repeats = count > added ? `, and ${plural(count - added, "other")} had been given` : "";
    const done = count ? `${replaces ? "read" : "added"} ${plural(added, "word")}${repeats}` : "";
    const canBeTheOther = count > 0 && hadWords && (source.text ?? source.file ?? source.theme);
    const other = replaces ? "Add to the list instead" : "Replace the list instead";
    this.#say(sentences(done, reading.note, reading.hint), [
      ...(count ? [this.#undoButton()] : []),
      ...(canBeTheOther ? [this.#again(other, { replaces: !replaces })] : []),
    ]);
  }

  get #isTheExample() {
    const { entries } = this.#question.content;
    return this.#question.examples.some(
      (example) => JSON.stringify(example.entries) === JSON.stringify(entries),
    );
  }

  /**
   * The content with a reading's words. A title that the user typed is never overwritten.
   * @param {Reply.Pasted} reading
   * @param {boolean} replaces
   * @param {boolean} mayGiveTheTitle
   * @returns {Content}
   */
  #withWords(reading, replaces, mayGiveTheTitle) {
    const { title } = this.#fields;
    const { board, unsure, readTitle } = this.#question.content;
    const old = replaces ? NOTHING : this.#question.content;
    // Among themes, a list's title is that of one more. With none, it joins the last.
    const isATheme = Boolean(this.wants().themes) && !reading.themes.length;
    const theme = isATheme ? (reading.title ?? old.entries.at(-1)?.theme ?? "") : "";
    const itsTitle = isATheme ? "" : (reading.title ?? "");
    const titleIsFree = title && (!title.value || (replaces && title.value === readTitle));
    const givesTheTitle = mayGiveTheTitle && titleIsFree;
    if (givesTheTitle) title.value = itsTitle.slice(0, title.maxLength);

    /** @param {Entry} entry */
    const key = (entry) => `${entry.theme}\t${entry.word.toLowerCase()}`;
    // A word that is given again stays where it is, and takes any clue that comes with it.
    const known = new Set(old.entries.map(key));
    const given = entriesIn(reading, theme);
    const clues = new Map(given.map((entry) => [key(entry), entry.clue]));
    const kept = old.entries.map((entry) => ({
      ...entry,
      clue: clues.get(key(entry)) || entry.clue,
    }));
    const fresh = given.filter((entry) => !known.has(key(entry)));
    const details = reading.themes.map((each) => [
      each.title,
      Object.fromEntries(DETAILS.filter((name) => each[name]).map((name) => [name, each[name]])),
    ]);
    const unusedTitle = itsTitle && !givesTheTitle && itsTitle !== title?.value ? [itsTitle] : [];
    return {
      board,
      unsure,
      entries: [...kept, ...fresh],
      details: {
        ...old.details,
        ...Object.fromEntries(details.filter(([, own]) => Object.keys(own).length)),
      },
      leftOut: [...new Set([...old.leftOut, ...unusedTitle, ...reading.parts])],
      readTitle: givesTheTitle ? title.value : readTitle,
    };
  }

  /**
   * Nothing changes, and the text goes back to its box.
   * @param {Source} source
   * @param {Pick<Reply.Pasted, "problem" | "choice">} refusal
   */
  #refuse(source, { problem, choice }) {
    const { board, words } = this.#fields;
    const earlier = this.#latest?.source === source ? this.#latest : null;
    const choices = merged(earlier?.choices ?? [], choice ? [choice] : []);
    this.#latest = { source, choices, before: earlier?.before ?? null };
    if (source.expect === "words" && source.text && !words.value) words.value = source.text;
    const expect = source.expect === "board" ? "words" : "board";
    const other = this.#again(`Read it as the ${expect}`, { expect });
    this.#say(sentences(problem), board && !choice ? [other] : [], true);
  }

  // Overruling

  /**
   * @param {Content} content
   * @param {string} said
   */
  #edit(content, said) {
    this.#latest = null;
    this.#undoable.push(this.#question.state);
    const { title } = this.#fields;
    // A title that came with some words goes with the last of them.
    if (!content.entries.length && title?.value === content.readTitle) title.value = "";
    this.#question.change(content);
    this.#say(said, [this.#undoButton()]);
  }

  /** @param {string} text */
  #leftOutChip(text) {
    const { title } = this.#fields;
    const asWord = button(text, () => this.#addWords([text]));
    asWord.ariaLabel = `Make ${text} a word`;
    if (!title || title.value === text) return html("li", { dir: "auto" }, asWord);
    const asTitle = button("Title", () => {
      this.#edit(this.#without([text]), `${text} is now the title.`);
      this.#retitle(text);
    });
    asTitle.ariaLabel = `Make ${text} the title`;
    return html("li", { dir: "auto" }, asWord, asTitle);
  }

  /** @param {string[]} texts Some that were left out. */
  #without(texts) {
    const { content } = this.#question;
    return { ...content, leftOut: content.leftOut.filter((each) => !texts.includes(each)) };
  }

  /** @param {string[]} texts Some that were left out, or the title. */
  #addWords(texts) {
    const content = this.#without(texts);
    const added = entriesOf(texts, {}, content.entries.at(-1)?.theme);
    const said = `Added ${texts.length > 1 ? plural(texts.length, "word") : texts[0]}.`;
    this.#edit({ ...content, entries: [...content.entries, ...added] }, said);
    if (texts.includes(this.#fields.title?.value)) this.#retitle("");
  }

  /** @param {string} text */
  #retitle(text) {
    this.#fields.title.value = text;
    this.#question.draw();
    this.#question.refresh();
  }

  #undoButton() {
    return button("Undo", () => {
      this.#question.restore(present(this.#undoable.pop()));
      this.#latest = null;
      this.#question.changed();
      this.#say("Undone.", this.#undoable.length ? [this.#undoButton()] : []);
    });
  }

  /**
   * A button that reads the latest source again, with a change.
   * @param {string} label
   * @param {Partial<Source>} change
   */
  #again(label, change) {
    const { source } = present(this.#latest);
    return button(label, () => this.read(Object.assign(source, change)));
  }

  /**
   * @param {string} text
   * @param {HTMLElement[]} actions
   */
  #say(text, actions, isAProblem = false) {
    $("taken").textContent = text;
    $("taken").className = isAProblem ? "problem" : "note";
    const rows = (this.#latest?.choices ?? []).map((choice) => this.#choiceRow(choice));
    const buttons = actions.length ? [html("div", { class: "chips choice" }, ...actions)] : [];
    $("choices").replaceChildren(...rows, ...buttons);
  }

  /** @param {Reply.Choice} choice */
  #choiceRow({ option, values, titles }) {
    const { answers = {} } = present(this.#latest).source;
    const buttons = values.map((value, at) => {
      const answer = option === "names" ? true : value;
      const each = this.#again(titles[at], { answers: { ...answers, [option]: answer } });
      each.ariaPressed = String(answers[option] === answer);
      return each;
    });
    return html("div", { class: "chips choice", role: "group" }, QUESTIONS[option], ...buttons);
  }

  #forget() {
    this.#latest = null;
    this.#undoable = [];
    this.#say("", []);
  }
}

/**
 * @param {string} label
 * @param {() => void} onClick
 */
function button(label, onClick) {
  const element = html("button", { type: "button" }, label);
  element.addEventListener("click", onClick);
  return element;
}

/**
 * @param {Reply.Themes} reply
 * @param {boolean} areThemesInUse
 * @returns {Reply.Pasted}
 */
function asAReading({ themes }, areThemesInUse) {
  const isOneList = themes.length === 1 && !areThemesInUse;
  const reading = {
    themes: themes.map((theme) => ({ ...theme, clues: {} })),
    title: isOneList ? themes[0].title : null,
    layout: isOneList ? null : "blocks",
    offers: [],
    parts: [],
  };
  return /** @type {Reply.Pasted} */ (/** @type {unknown} */ (reading));
}

/** @param {Reply.Pasted} reading */
function entriesIn({ words, clues, themes }, theme = "") {
  if (!themes.length) return entriesOf(words ?? [], clues, theme);
  return themes.flatMap((each) => entriesOf(each.words, each.clues, each.title));
}

/**
 * A question that has been answered stays on offer, so that the answer can be changed.
 * @param {Reply.Choice[]} earlier
 * @param {Reply.Choice[]} later
 */
const merged = (earlier, later) => [
  ...new Map([...earlier, ...later].map((choice) => [choice.option, choice])).values(),
];
