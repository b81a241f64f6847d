// The game, for /play and for a daily site alike. It has the board's words, so every verdict is a look-up.

import { $, html, pageOptions } from "./dom.js";
import { letters, secondsLeft } from "./round.js";
import { stored } from "./storage.js";
import { Tracer } from "./tracing.js";

const WARNINGS = [60, 30, 10]; // seconds, for a screen reader
const VERDICT_MILLISECONDS = 900;
const HINTS = "wordgrid hints";

const { lang } = document.documentElement;
const phrases = pageOptions().say;

export const say = (name, blanks = {}) =>
  phrases[name].replace(/{(\w+)}/g, (_, blank) => blanks[blank]);
export const count = (value) => value.toLocaleString(lang);
export const clockText = (seconds) =>
  `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

const written = ({ word, entries }) => entries?.join("/") ?? word;
const speak = (text) => ($("spoken").textContent = text);
const labelled = (name, value) => `${say(name)}:\u00a0${value}`;

// Shares `text`, or else copies it. Only a secure page may do either, so it is also shown.
export async function share(text) {
  Object.assign($("shared"), {
    value: text,
    rows: text.split("\n").length + 1,
    hidden: false,
  }).select();
  if (navigator.share) await navigator.share({ text }).catch(() => {});
  else if (
    await navigator.clipboard?.writeText(text).then(
      () => true,
      () => false,
    )
  )
    $("share").textContent = say("copied");
}

export class Game {
  #tracer = new Tracer(
    (path) => this.#traced(path),
    (path) => this.#judge(this.#spelled(path), path),
    (row, column) => say("cell", { row: row + 1, column: column + 1 }),
  );
  #page;
  #fading;
  #ticking;
  #aside = "";
  #listed = null;
  #hints = false;
  round = null;

  // `page` has the `shareLabel` and the `leaveLabel` of the last two buttons, and says what the round
  // came to with `conclusion(round)`: a `rank`, and perhaps a `remark`. Any `onFind` is told of each word.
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
      const word = $("typed").value.trim().toLocaleLowerCase(lang);
      $("typed").value = "";
      if (word) this.#judge(word);
      else this.#tracer.play();
    });
    // A letter that is typed anywhere goes into the word.
    addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey }) => {
      if (this.#tracer.enabled && /^\p{L}$/u.test(key) && !(ctrlKey || metaKey || altKey))
        $("typed").focus({ preventScroll: true });
    });
    $("hints").addEventListener("click", () => {
      this.#hints = !this.#hints;
      stored("localStorage", HINTS, {
        ...stored("localStorage", HINTS),
        [this.#kind]: this.#hints,
      });
      this.#list();
    });
    // The question is asked away from the button, so that a double tap cannot answer it.
    $("finish").addEventListener("click", () => $("sure").showModal());
    $("end").addEventListener("click", () => this.round.end());
    $("lists").addEventListener("keydown", (event) => {
      const next = {
        ArrowRight: event.target.nextSibling,
        ArrowLeft: event.target.previousSibling,
      }[event.key];
      if (!next) return;
      event.target.tabIndex = -1;
      Object.assign(next, { tabIndex: 0 }).focus();
      next.click();
    });
    addEventListener("storage", () => this.#tracer.enabled && this.#list());
  }

  get #kind() {
    return this.round.time ? "timed" : "untimed";
  }

  // With an `invitation`, a new round's board stays hidden until the player starts it.
  // An `aside`, such as a score to beat, stays in view.
  open(round, { invitation, aside = "" } = {}) {
    this.close();
    [this.round, this.#aside] = [round, aside];
    if (round.record.started || !invitation) return this.#begin();
    [$("invited").textContent, $("terms").textContent] = invitation;
    $("invitation").hidden = false;
    return $("invited").focus();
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
    this.#hints = stored("localStorage", HINTS)?.[this.#kind] ?? !round.time;
    [$("invitation").hidden, $("round").hidden, $("typed").value, $("clock").textContent] = [
      true,
      false,
      "",
      "",
    ];
    this.#setOver(false);
    this.#announce("");
    if (round.over) return this.#conclude();
    this.#list();
    this.#ticking = setInterval(() => this.#tick(), 100);
    this.#tick();
    scrollTo(0, 0);
    speak(board.map((row) => row.map((tile) => looks[tile]?.label ?? "–").join(" ")).join(", "));
    // A phone's keyboard would cover the board.
    return matchMedia("(pointer: fine)").matches
      ? $("typed").focus({ preventScroll: true })
      : this.#tracer.focus(false);
  }

  #setOver(over) {
    this.#tracer.enabled = !over;
    $("round").classList.toggle("over", over);
    for (const id of ["status", "typing"]) $(id).hidden = over;
    for (const id of ["summary", "afterwards"]) $(id).hidden = !over;
    [$("share").textContent, $("leave").textContent, $("shared").hidden] = [
      this.#page.shareLabel,
      this.#page.leaveLabel,
      true,
    ];
  }

  #tick() {
    const { round } = this;
    if (round.over) return this.#conclude();
    if (!round.time) return null;
    const left = secondsLeft(round.record);
    $("fuse").firstChild.style.scale = `${left / round.time} 1`;
    const text = clockText(Math.ceil(left));
    if ($("clock").textContent === text) return null;
    $("clock").textContent = text;
    $("clock").classList.toggle("late", left <= 10);
    return WARNINGS.includes(Math.ceil(left)) && speak(text);
  }

  // Playing a word

  #faceOf([row, column]) {
    return this.round.puzzle.board[row][column].split(/[:=]/)[0];
  }

  #spelled(path) {
    return path.map((cell) => this.#faceOf(cell)).join("");
  }

  #announce(word, remark = "", tone = "") {
    clearTimeout(this.#fading);
    $("table").className = tone;
    $("word").replaceChildren(
      ...(word
        ? [
            word.toLocaleUpperCase(lang),
            ...(remark ? [html("small", { dir: "auto" }, remark)] : []),
          ]
        : []),
    );
  }

  #traced(path) {
    $("typed").value = "";
    const canEnd =
      this.#tracer.isTapping && letters(this.#spelled(path)) >= this.round.puzzle.shortest;
    this.#announce(this.#spelled(path), canEnd ? say("tap") : "");
    this.#tracer.draw(path);
  }

  #typed() {
    const word = $("typed").value.trim().toLocaleLowerCase(lang);
    this.#tracer.path = [];
    this.#announce(word);
    this.#tracer.draw([], (cell) => this.round.onTiles(word).includes(this.#faceOf(cell)));
  }

  #verdictOn(word, entry, route, wasTraced) {
    const { round } = this;
    if (letters(entry?.word ?? word) < round.puzzle.shortest)
      return ["bad", say("short", { n: count(round.puzzle.shortest) })];
    if (!entry) return ["bad", say(wasTraced ? "unknown" : "absent")];
    const before = round.add(entry, route);
    if (before !== null && route.points <= before) return ["again", say("again")];
    const kind = this.#kindOfFind(entry, before);
    return ["good", `+${count(route.points - (before ?? 0))}${kind && ` · ${kind}`}`];
  }

  #kindOfFind(entry, before) {
    if (before !== null) return say("better");
    if (!this.round.required.has(entry)) return say("bonus");
    return this.round.missed.length ? "" : say("complete");
  }

  #judge(word, path) {
    const { round } = this;
    if (round.over) return;
    round.start(); // a round that needed no invitation begins at its first try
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
    this.#listed = entry;
    this.#list();
    // Against a clock there may still be better routes to find.
    if (!round.time && round.isExhausted) round.end();
  }

  // The words and the hints

  #chips(id, title, routes) {
    const over = !this.#tracer.enabled;
    $(id).parentElement.hidden = !routes.length;
    $(`${id}-title`).textContent = labelled(title, count(routes.length));
    $(id).replaceChildren(
      ...routes.map((route, at) => {
        const button = html(
          "button",
          { type: "button", tabindex: at || !over ? -1 : 0 },
          written(route.entry),
          html("small", {}, count(route.points)),
        );
        button.classList.toggle("new", route.entry === this.#listed);
        button.addEventListener("click", () => this.#showPath(button, route));
        return button;
      }),
    );
  }

  #list() {
    const { round } = this;
    const { found, missed, required } = round;
    const [own, bonus] = [true, false].map((wanted) =>
      found.filter(({ entry }) => required.has(entry) === wanted).reverse(),
    );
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
    if (!round.time) $("fuse").firstChild.style.scale = `${own.length / (required.size || 1)} 1`;
    this.#chips("found", "words", own);
    this.#chips("bonus", "bonuses", bonus);
    this.#chips("missed", "missed", over ? missed.map((entry) => ({ ...entry, entry })) : []);
    this.#listed = null;
    this.#hint(this.#hints && !over ? missed : null);
  }

  get #tally() {
    const { missed, required } = this.round;
    return labelled("words", `${count(required.size - missed.length)}/${count(required.size)}`);
  }

  #hint(missed) {
    $("hints").ariaPressed = this.#hints;
    $("hinted").hidden = !missed;
    const lengths = [...new Set(this.round.puzzle.required.map(({ word }) => letters(word)))].sort(
      (a, b) => a - b,
    );
    $("left").replaceChildren(
      ...(missed ? lengths : []).map((length) => {
        const left = missed.filter(({ word }) => letters(word) === length).length;
        return html(
          "li",
          { class: left ? "" : "done" },
          html("span", {}, say("long", { n: count(length) })),
          " ",
          html("b", {}, left ? count(left) : "✓"),
        );
      }),
    );
    const counts = (at) =>
      ["starts", "uses"].map((cells) => missed.filter((entry) => entry[cells].includes(at)).length);
    this.#tracer.hint(missed && counts, (starts, uses) => say("counts", { starts, uses }));
  }

  #showPath(button, { entry, path, points }) {
    $("lists").querySelector("[aria-pressed=true]")?.setAttribute("aria-pressed", false);
    button.ariaPressed = true;
    this.#announce(written(entry), `+${count(points)}`);
    this.#tracer.draw(path);
    speak(
      `${written(entry)}: ${path.map(([row, column]) => say("cell", { row: row + 1, column: column + 1 })).join("; ")}.`,
    );
  }

  // The end

  // Of the required words, from 0 to 1.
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
    setTimeout(() => ($("afterwards").inert = false), VERDICT_MILLISECONDS);
    const { rank, remark } = this.#page.conclusion(this.round);
    // It is rounded down, so that only every word makes a hundred.
    const percent = Math.floor(100 * this.share + 1e-9);
    $("ring").style.setProperty("--share", `${percent}%`);
    $("percent").textContent = (percent / 100).toLocaleString(lang, { style: "percent" });
    $("rank").textContent = rank;
    $("account").textContent = [this.account, remark].filter(Boolean).join("\n");
    this.#list();
    $("lists").querySelector("button")?.click();
    $("rank").focus({ preventScroll: true });
  }
}
