// The game, for /play and for a daily site alike. It has the board's words, so every verdict is a
// look-up.

import { celebrate } from "./confetti.js";
import { $, html, present } from "./dom.js";
import { Hints } from "./hints.js";
import { clockText, count, labelled, lang, placeName, say, speak, written } from "./phrases.js";
import { letters, secondsLeft } from "./round.js";
import { RoundLists } from "./round-lists.js";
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

const typedWord = () => $("typed").value.trim().toLocaleLowerCase(lang);

/** @param {number} share From 0 to 1. */
function drawFuse(share) {
  $("fuse").firstChild.style.scale = `${share} 1`;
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
  #hints = new Hints(this.#tracer);
  #lists = new RoundLists((find) => this.#showPath(find));
  #page;
  /** @type {number | undefined} */
  #fading;
  /** @type {number | undefined} */
  #ticking;
  #aside = "";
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
    // The question is asked away from the button, so that a double tap cannot answer it.
    $("finish").addEventListener("click", () => $("sure").showModal());
    $("end").addEventListener("click", () => this.round.end());
    // Another tab may be playing the same round.
    addEventListener("storage", () => {
      if (this.#tracer.enabled) this.#list();
    });
  }

  get round() {
    return present(this.#round);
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
    this.#hints.begin(round);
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
    this.#list(entry);
    if (!wasComplete && !round.missed.length) celebrate();
    // Against a clock there may still be better routes to find.
    if (!round.time && round.isExhausted) round.end();
  }

  // How the round stands

  /** @param {Reply.PlayableWord} [justFound] */
  #list(justFound) {
    const { round } = this;
    const { missed, required } = round;
    const over = !this.#tracer.enabled;
    $("score").textContent = count(round.score);
    $("progress").textContent = [
      required.size && !missed.length && say("complete"),
      ...this.#tallies,
      this.#aside,
    ]
      .filter(Boolean)
      .join(" · ");
    if (!round.time) drawFuse(this.share);
    $("share-now").textContent = say("share");
    $("shared").hidden = true;
    this.#lists.draw(round, over, justFound);
    this.#hints.draw();
  }

  get #tallies() {
    const { found, missed, required } = this.round;
    const bonus = found.filter(({ entry }) => !required.has(entry)).length;
    return [
      labelled("words", `${count(required.size - missed.length)}/${count(required.size)}`),
      ...(bonus ? [labelled("bonuses", count(bonus))] : []),
    ];
  }

  /** @param {Find} find */
  #showPath({ entry, path, points }) {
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
    return [...this.#tallies, labelled("points", count(this.round.score))].join(" · ");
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
    this.#lists.chooseTheFirst();
    $("rank").focus({ preventScroll: true });
  }
}
