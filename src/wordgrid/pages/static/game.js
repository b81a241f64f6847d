// The game, for /play and for a daily site alike. It has the board's words, so every verdict is a
// look-up.

import { celebrate } from "./confetti.js";
import { $, all, html, pageOptions, present, targetOf } from "./dom.js";
import { letters, secondsLeft } from "./round.js";
import { stored } from "./storage.js";
import { Tracer } from "./tracing.js";

/** @typedef {import("./round.js").Round} Round */
/** @typedef {import("./round.js").Find} Find */

/**
 * What differs between /play and a daily site.
 * @typedef {object} Page
 * @property {string} shareLabel
 * @property {string} leaveLabel
 * @property {(round: Round) => {rank: string, remark?: string}} conclusion
 * @property {boolean} [sharesEarly] Whether a round with no clock can be shared as it goes on.
 * @property {() => void} [onFind] Is told of each word that earns points.
 */

// A screen reader is told when so many seconds are left.
const WARNINGS = [60, 30, 10];
const VERDICT_MILLISECONDS = 900;
const HINTS = "wordgrid hints";

const { lang } = document.documentElement;
const phrases = pageOptions().say;

/**
 * @param {string} name
 * @param {Record<string, string | number>} [blanks]
 */
export const say = (name, blanks = {}) =>
  phrases[name].replace(/{(\w+)}/g, (_, blank) => String(blanks[blank]));

/** @param {number} value */
export const count = (value) => value.toLocaleString(lang);

/** @param {number} seconds */
export const clockText = (seconds) =>
  `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/** @param {Reply.Match} match */
const written = ({ word, entries }) => entries?.join("/") ?? word;
/** @type {(name: string, value: string) => string} */
const labelled = (name, value) => `${say(name)}:\u00a0${value}`;

/** @type {(row: number, column: number) => string} */
const placeName = (row, column) => say("cell", { row: row + 1, column: column + 1 });

const typedWord = () => $("typed").value.trim().toLocaleLowerCase(lang);

/** @returns {{timed?: boolean, untimed?: boolean}} */
const chosenHints = () => stored("localStorage", HINTS) ?? {};

/**
 * A word's first letters, and a blank for each of the others.
 * @param {string} word
 */
function beginningOf(word) {
  const shown = word.match(/\P{M}\p{M}*/gu) ?? [];
  const known = shown.length > 3 ? 2 : 1;
  return shown.map((letter, at) => (at < known ? letter.toLocaleUpperCase(lang) : "_")).join(" ");
}

/** @param {string} text */
function speak(text) {
  $("spoken").textContent = text;
}

/** @param {number} share From 0 to 1. */
function drawFuse(share) {
  $("fuse").firstChild.style.scale = `${share} 1`;
}

/**
 * Each list of words is one stop for Tab, and the arrows move within it.
 * @param {KeyboardEvent} event
 */
function moveAlongList(event) {
  const chip = targetOf(event);
  const chips = all(present(chip.parentElement), "button");
  const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
  const next = step && chips[chips.indexOf(chip) + step];
  if (!next) return;
  chip.tabIndex = -1;
  next.tabIndex = 0;
  next.focus();
  next.click();
}

/**
 * Shares `text`, or else copies it. Only a secure page may do either, so it is also shown.
 * @param {string} text
 * @param {HTMLElement} [button] The one that was pressed.
 */
export async function share(text, button = $("share")) {
  const box = $("shared");
  box.value = text;
  box.rows = text.split("\n").length + 1;
  box.hidden = false;
  box.select();
  try {
    if (navigator.share) {
      await navigator.share({ text });
    } else if (navigator.clipboard) {
      await navigator.clipboard.writeText(text);
      button.textContent = say("copied");
    }
  } catch {
    // The player or the browser declined, and the text is still in its box.
  }
}

export class Game {
  #tracer = new Tracer(
    (path) => this.#traced(path),
    (path) => this.#judge(this.#spelled(path), path),
    placeName,
  );
  #page;
  /** @type {number | undefined} */
  #fading;
  /** @type {number | undefined} */
  #ticking;
  #aside = "";
  /**
   * The word that has just been found, which its list marks as new.
   * @type {Reply.PlayableWord | null}
   */
  #listed = null;
  #hints = false;
  /** @type {Round | null} */
  #round = null;

  /** @param {Page} page */
  constructor(page) {
    this.#page = page;
    $("accept").addEventListener("click", () => {
      this.round.start();
      this.#begin();
    });
    $("typed").addEventListener("input", () => this.#typed());
    $("typed").addEventListener("keydown", (event) => {
      if (!event.key.startsWith("Arrow") || $("typed").value) return;
      event.preventDefault();
      this.#tracer.focus();
    });
    $("typing").addEventListener("submit", (event) => {
      event.preventDefault();
      const word = typedWord();
      $("typed").value = "";
      if (word) this.#judge(word);
      else this.#tracer.play();
    });
    // A letter that is typed anywhere goes into the word.
    addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey }) => {
      const isLetter = /^\p{L}$/u.test(key) && !(ctrlKey || metaKey || altKey);
      if (this.#tracer.enabled && isLetter) $("typed").focus({ preventScroll: true });
    });
    $("hints").addEventListener("click", () => {
      this.#hints = !this.#hints;
      stored("localStorage", HINTS, { ...chosenHints(), [this.#kind]: this.#hints });
      this.#list();
    });
    $("peek").addEventListener("click", () => {
      this.round.peek();
      this.#list();
    });
    // The question is asked away from the button, so that a double tap cannot answer it.
    $("finish").addEventListener("click", () => $("sure").showModal());
    $("end").addEventListener("click", () => this.round.end());
    $("lists").addEventListener("keydown", moveAlongList);
    // Another tab may be playing the same round.
    addEventListener("storage", () => {
      if (this.#tracer.enabled) this.#list();
    });
  }

  get round() {
    return present(this.#round);
  }

  get #kind() {
    return this.round.time ? "timed" : "untimed";
  }

  /**
   * With an `invitation`, a new round's board stays hidden until the player starts it. An `aside`,
   * such as a score to beat, stays in view.
   * @param {Round} round
   * @param {{invitation?: [heading: string, terms: string] | null, aside?: string}} [options]
   */
  open(round, { invitation, aside = "" } = {}) {
    this.close();
    this.#round = round;
    this.#aside = aside;
    if (round.record.started || !invitation) {
      this.#begin();
      return;
    }
    const [heading, terms] = invitation;
    $("invited").textContent = heading;
    $("terms").textContent = terms;
    $("invitation").hidden = false;
    $("invited").focus();
  }

  close() {
    clearInterval(this.#ticking);
    $("sure").close();
    $("invitation").hidden = $("round").hidden = true;
    this.#tracer.enabled = false;
  }

  #begin() {
    const { round } = this;
    const { board, looks, moves } = round.puzzle;
    this.#tracer.lay(board, looks, moves);
    this.#hints = chosenHints()[this.#kind] ?? !round.time;
    $("invitation").hidden = true;
    $("round").hidden = false;
    $("typed").value = "";
    $("clock").textContent = "";
    this.#setOver(false);
    this.#announce("");
    if (round.over) {
      this.#conclude();
      return;
    }
    this.#list();
    this.#ticking = setInterval(() => this.#tick(), 100);
    this.#tick();
    scrollTo(0, 0);
    const labels = board.map((row) => row.map((tile) => (tile === null ? "–" : looks[tile].label)));
    speak(labels.map((row) => row.join(" ")).join(", "));
    // A phone's keyboard would cover the board.
    if (matchMedia("(pointer: fine)").matches) $("typed").focus({ preventScroll: true });
    else this.#tracer.focus(false);
  }

  /** @param {boolean} over */
  #setOver(over) {
    this.#tracer.enabled = !over;
    $("round").classList.toggle("over", over);
    for (const id of ["status", "typing"]) $(id).hidden = over;
    for (const id of ["summary", "afterwards"]) $(id).hidden = !over;
    $("share").textContent = this.#page.shareLabel;
    $("leave").textContent = this.#page.leaveLabel;
    $("shared").hidden = true;
    $("share-now").hidden = !this.#page.sharesEarly || Boolean(this.round.time);
  }

  #tick() {
    const { round } = this;
    if (round.over) {
      this.#conclude();
      return;
    }
    if (!round.time) return;
    const left = secondsLeft(round.record);
    drawFuse(left / round.time);
    const text = clockText(Math.ceil(left));
    if ($("clock").textContent === text) return;
    $("clock").textContent = text;
    $("clock").classList.toggle("late", left <= 10);
    if (WARNINGS.includes(Math.ceil(left))) speak(text);
  }

  // Playing a word

  /** @param {Cell} cell */
  #faceOf([row, column]) {
    const tile = present(this.round.puzzle.board[row][column]);
    return tile.split(/[:=]/)[0];
  }

  /** @param {Path} path */
  #spelled(path) {
    return path.map((cell) => this.#faceOf(cell)).join("");
  }

  /** @param {string} word */
  #announce(word, remark = "", tone = "") {
    clearTimeout(this.#fading);
    $("table").className = tone;
    $("word").textContent = word.toLocaleUpperCase(lang);
    if (word && remark) $("word").append(html("small", { dir: "auto" }, remark));
  }

  /** @param {Path} path */
  #traced(path) {
    $("typed").value = "";
    const word = this.#spelled(path);
    const canEnd = this.#tracer.isTapping && letters(word) >= this.round.puzzle.shortest;
    this.#announce(word, canEnd ? say("tap") : "");
    this.#tracer.draw(path);
  }

  #typed() {
    const word = typedWord();
    this.#tracer.path = [];
    this.#announce(word);
    this.#tracer.draw([], (cell) => this.round.onTiles(word).includes(this.#faceOf(cell)));
  }

  /**
   * Adds a good word to the round, and says what to tell the player.
   * @param {string} word
   * @param {Reply.PlayableWord | undefined} entry
   * @param {Reply.Routed | undefined} route
   * @param {boolean} wasTraced
   * @returns {[tone: "good" | "again" | "bad", remark: string]}
   */
  #verdictOn(word, entry, route, wasTraced) {
    const { round } = this;
    const { shortest } = round.puzzle;
    if (letters(entry?.word ?? word) < shortest) {
      return ["bad", say("short", { n: count(shortest) })];
    }
    if (!entry || !route) return ["bad", say(wasTraced ? "unknown" : "absent")];
    const before = round.add(entry, route);
    if (before !== null && route.points <= before) return ["again", say("again")];
    const kind = this.#kindOfFind(entry, before);
    const gain = `+${count(route.points - (before ?? 0))}`;
    return ["good", kind ? `${gain} · ${kind}` : gain];
  }

  /**
   * @param {Reply.PlayableWord} entry
   * @param {number | null} before What the word had already earned.
   */
  #kindOfFind(entry, before) {
    if (before !== null) return say("better");
    if (!this.round.required.has(entry)) return say("bonus");
    return this.round.missed.length ? "" : say("complete");
  }

  /**
   * @param {string} word
   * @param {Path} [path] A typed word has none.
   */
  #judge(word, path) {
    const { round } = this;
    if (round.over) return;
    // A round that needed no invitation begins at its first try.
    round.start();
    const wasComplete = !round.missed.length;
    const entry = round.lookUp(word);
    const route = entry && round.routeOf(entry, path);
    const [tone, remark] = this.#verdictOn(word, entry, route, path !== undefined);
    const shown = entry ? written(entry) : word;
    this.#announce(shown, remark, tone);
    this.#tracer.draw(path ?? route?.path ?? []);
    speak(`${shown}: ${remark}`);
    this.#fading = setTimeout(() => this.#traced([]), VERDICT_MILLISECONDS);
    if (tone !== "good") return;
    navigator.vibrate?.(15);
    this.#page.onFind?.();
    this.#listed = entry ?? null;
    this.#list();
    if (!wasComplete && !round.missed.length) celebrate();
    // Against a clock there may still be better routes to find.
    if (!round.time && round.isExhausted) round.end();
  }

  // The words and the hints

  /**
   * @param {"found" | "bonus" | "missed" | "near"} id
   * @param {string} title
   * @param {Find[]} routes
   */
  #chips(id, title, routes) {
    const over = !this.#tracer.enabled;
    $(id).parentElement.hidden = !routes.length;
    $(`${id}-title`).textContent = labelled(title, count(routes.length));
    $(id).replaceChildren(
      ...routes.flatMap((route, at) => {
        const isTabStop = over && at === 0;
        const button = html(
          "button",
          { type: "button", tabindex: isTabStop ? 0 : -1 },
          written(route.entry),
          html("small", {}, count(route.points)),
        );
        button.classList.toggle("new", route.entry === this.#listed);
        button.addEventListener("click", () => this.#showPath(button, route));
        const length = letters(route.entry.word);
        const startsAGroup = id === "found" && length !== letters(routes[at - 1]?.entry.word ?? "");
        const label = html("span", { class: "length" }, say("long", { n: count(length) }));
        return startsAGroup ? [label, button] : [button];
      }),
    );
  }

  #list() {
    const { round } = this;
    const { found, missed, required } = round;
    const own = found.filter(({ entry }) => required.has(entry)).reverse();
    own.sort((a, b) => letters(a.entry.word) - letters(b.entry.word));
    const bonus = found.filter(({ entry }) => !required.has(entry)).reverse();
    const over = !this.#tracer.enabled;
    $("score").textContent = count(round.score);
    $("progress").textContent = [
      required.size && !missed.length && say("complete"),
      this.#tally,
      bonus.length && labelled("bonuses", count(bonus.length)),
      this.#aside,
    ]
      .filter(Boolean)
      .join(" · ");
    if (!round.time) drawFuse(own.length / (required.size || 1));
    this.#chips("found", "words", own);
    this.#chips("bonus", "bonuses", bonus);
    /** @param {Reply.PlayableWord[]} entries */
    const revealed = (entries) => (over ? entries.map((entry) => ({ ...entry, entry })) : []);
    this.#chips("near", "near", revealed(round.nearMisses));
    this.#chips("missed", "missed", revealed(missed));
    $("share-now").textContent = say("share");
    $("shared").hidden = true;
    this.#listed = null;
    this.#hint(this.#hints && !over ? missed : null);
  }

  get #tally() {
    const { missed, required } = this.round;
    return labelled("words", `${count(required.size - missed.length)}/${count(required.size)}`);
  }

  /** @param {Reply.PlayableWord[] | null} missed The words to hint at, or null for no hints. */
  #hint(missed) {
    $("hints").ariaPressed = String(this.#hints);
    $("hinted").hidden = !missed;
    $("left").replaceChildren(...(missed ? this.#leftByLength(missed) : []));
    const { peeked = [] } = this.round.record;
    const begun = (missed ?? []).filter(({ word }) => peeked.includes(word));
    $("beginnings").replaceChildren(...begun.map(({ word }) => html("li", {}, beginningOf(word))));
    $("peek").hidden = begun.length === missed?.length;
    /** @param {number} at */
    const counts = (at) => [
      missed?.filter(({ starts }) => starts?.includes(at)).length ?? 0,
      missed?.filter(({ uses }) => uses?.includes(at)).length ?? 0,
    ];
    this.#tracer.hint(missed ? counts : null, (starts, uses) => say("counts", { starts, uses }));
  }

  /** @param {Reply.PlayableWord[]} missed */
  #leftByLength(missed) {
    const lengths = new Set(this.round.puzzle.required.map(({ word }) => letters(word)));
    const shortestFirst = [...lengths].sort((a, b) => a - b);
    return shortestFirst.map((length) => {
      const left = missed.filter(({ word }) => letters(word) === length).length;
      const name = html("span", {}, say("long", { n: count(length) }));
      const tally = html("b", {}, left ? count(left) : "✓");
      return html("li", { class: left ? "" : "done" }, name, " ", tally);
    });
  }

  /**
   * @param {HTMLElement} button
   * @param {Find} find
   */
  #showPath(button, { entry, path, points }) {
    $("lists").querySelector("[aria-pressed=true]")?.setAttribute("aria-pressed", "false");
    button.ariaPressed = "true";
    this.#announce(written(entry), `+${count(points)}`);
    this.#tracer.draw(path);
    const places = path.map(([row, column]) => placeName(row, column));
    speak(`${written(entry)}: ${places.join("; ")}.`);
  }

  // The end

  // The share of the required words that have been found, from 0 to 1.
  get share() {
    const { missed, required } = this.round;
    return required.size ? 1 - missed.length / required.size : 0;
  }

  // What the round came to, with no word given away.
  get account() {
    const { found, required, score } = this.round;
    const bonus = found.filter(({ entry }) => !required.has(entry)).length;
    return [
      this.#tally,
      bonus && labelled("bonuses", count(bonus)),
      labelled("points", count(score)),
    ]
      .filter(Boolean)
      .join(" · ");
  }

  #conclude() {
    clearInterval(this.#ticking);
    $("sure").close();
    this.#setOver(true);
    // The buttons appear where the tiles were, under a finger that is still playing.
    $("afterwards").inert = matchMedia("(pointer: coarse)").matches;
    setTimeout(() => {
      $("afterwards").inert = false;
    }, VERDICT_MILLISECONDS);
    const { rank, remark } = this.#page.conclusion(this.round);
    // It is rounded down, so that only every word makes a hundred.
    const percent = Math.floor(100 * this.share + 1e-9);
    $("ring").style.setProperty("--share", `${percent}%`);
    $("percent").textContent = (percent / 100).toLocaleString(lang, { style: "percent" });
    $("rank").textContent = rank;
    $("account").textContent = [this.account, remark].filter(Boolean).join("\n");
    this.#list();
    all($("lists"), "[role=toolbar] button")[0]?.click();
    $("rank").focus({ preventScroll: true });
  }
}
