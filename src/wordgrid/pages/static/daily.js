// A site of daily games, from static files: today's board, the archive and the player's streak.

import { $, html, pageOptions, present, unpack } from "./dom.js";
import { Game, share } from "./game.js";
import { History } from "./history.js";
import { clockText, count, say } from "./phrases.js";
import { localDate, Round } from "./round.js";
import { drawStatistics } from "./statistics.js";

/** @typedef {{answers: string}} DayFile */

// The boards of so many days around today are kept for playing offline.
const DAYS_KEPT_BEFORE = 7;
const DAYS_KEPT_AFTER = 31;
const SQUARES = 10;
// The earliest time zone is this many milliseconds ahead of UTC.
const EARLIEST_ZONE = 14 * 3600 * 1000;

const { id, url, time, files, folds } = pageOptions();
const { lang } = document.documentElement;
const home = new URL(".", location.href);
// A page that its maker has edited may be from before sites had an id.
const played = new History(id ?? home.pathname);
const { rounds } = played;
const game = new Game({
  shareLabel: say("share"),
  leaveLabel: say("archive"),
  conclusion,
  sharesEarly: true,
  onFind() {
    askToKeepStorage();
    drawStreak();
  },
});
/**
 * The day that was last asked for, or null for the archive.
 * @type {string | null}
 */
let day = null;
/**
 * What the date was when that was shown.
 * @type {string | undefined}
 */
let shownOn;
let hasAskedToKeep = false;

/**
 * Noon is the same day however the clocks change.
 * @param {string} text
 */
const dateOf = (text) => new Date(`${text}T12:00`);

/**
 * @param {string} text
 * @param {Intl.DateTimeFormatOptions} parts
 */
const named = (text, parts) =>
  dateOf(text).toLocaleDateString(lang, { ...parts, calendar: "gregory" });

/**
 * @param {string} text
 * @param {number} days
 */
function shifted(text, days) {
  const date = dateOf(text);
  date.setDate(date.getDate() + days);
  return localDate(date);
}

// The days on which a word was found in that day's own board.
const daysKept = () => new Set(rounds.all.flatMap(({ onTheDay, day }) => (onTheDay && day) || []));

/**
 * @param {Set<string>} kept
 * @param {string} last
 */
function daysInARow(kept, last) {
  let days = 0;
  while (kept.has(shifted(last, -days))) days++;
  return days;
}

// Today does not break the streak, since it may be still to come.
function streak() {
  const kept = daysKept();
  return daysInARow(kept, kept.has(localDate()) ? localDate() : shifted(localDate(), -1));
}

function longestStreak() {
  const kept = daysKept();
  const lastDays = [...kept].filter((each) => !kept.has(shifted(each, 1)));
  return Math.max(0, ...lastDays.map((last) => daysInARow(kept, last)));
}

function drawStreak() {
  $("to-statistics").textContent = count(streak());
  $("to-statistics").ariaLabel = `${say("statistics")}. ${streakText()}`;
}

const streakText = () => say("streak", { n: count(streak()) });

function conclusion() {
  return {
    rank: say(game.share === 1 ? "complete" : "over"),
    remark: streak() ? streakText() : "",
  };
}

function result() {
  const full = Math.floor(SQUARES * game.share + 1e-9);
  const squares = "🟩".repeat(full) + "⬜".repeat(SQUARES - full);
  const title = `${document.title} · ${named(present(day), { dateStyle: "medium" })}`;
  return [
    title,
    squares,
    game.account,
    streak() > 1 && `🔥 ${streakText()}`,
    `${url ?? home}#${day}`,
  ]
    .filter(Boolean)
    .join("\n");
}

/**
 * Gives null if the site lacks the file. Some hosts send a page of their own for any such file.
 * @template T
 * @param {string} path
 * @returns {Promise<T | null>}
 */
async function fetched(path) {
  const response = await fetch(path);
  if (response.status >= 500) throw new Error(response.statusText);
  return response.ok ? response.json().catch(() => null) : null;
}

/** @type {(date: string | undefined) => Promise<DayFile | null>} */
const fileOf = (date) => fetched(`days/${date}.json`);

/** @type {() => Promise<string[] | null>} */
const publishedDays = () => fetched("days.json");

/**
 * @param {string | undefined} date
 * @returns {Promise<Reply.Playable | null>}
 */
async function puzzleOf(date) {
  const held = await fileOf(date);
  return held && unpack(held.answers);
}

/**
 * A friend's link may be a day ahead of this player.
 * @param {string} date
 */
const hasBegunSomewhere = (date) =>
  date <= new Date(Date.now() + EARLIEST_ZONE).toISOString().slice(0, 10);

// A browser may drop a site's storage when it is short of room. Some browsers put this request to
// the player, so it is made only once.
function askToKeepStorage() {
  if (hasAskedToKeep) return;
  hasAskedToKeep = true;
  navigator.storage?.persist?.().catch(() => {});
}

/**
 * @param {string} date
 * @param {string[]} days
 */
function whyThereIsNoBoard(date, days) {
  const isEarly = days.includes(date) && !hasBegunSomewhere(date);
  return isEarly ? say("early", { date: named(date, { dateStyle: "long" }) }) : say("none");
}

/** @param {string} text */
function notify(text) {
  Object.assign($("notice"), { textContent: text, hidden: !text });
}

/**
 * Gives null for the archive and the statistics.
 * @param {string} hash
 */
function dayIn(hash) {
  if (hash === "#archive" || hash === "#statistics") return null;
  return /^#\d{4}-\d\d-\d\d$/.test(hash) ? hash.slice(1) : localDate();
}

/**
 * @param {string} date
 * @returns {Promise<Reply.Playable | null>}
 */
async function puzzleToPlay(date) {
  const held = hasBegunSomewhere(date) ? await fileOf(date) : null;
  return held && unpack(played.answersFor(date, held.answers));
}

async function open() {
  const { hash } = location;
  const wanted = dayIn(hash);
  shownOn = localDate();
  const puzzle = wanted ? await puzzleToPlay(wanted) : null;
  const areStatistics = hash === "#statistics";
  const days = puzzle || areStatistics ? [] : ((await publishedDays()) ?? []);
  // Another link may have been followed in the meantime.
  if (location.hash !== hash) return;
  game.close();
  day = wanted;
  notify(wanted && !puzzle ? whyThereIsNoBoard(wanted, days) : "");
  $("archive").hidden = Boolean(puzzle) || areStatistics;
  $("statistics").hidden = !areStatistics;
  $("to-archive").hidden = !$("archive").hidden;
  $("to-today").hidden = wanted === shownOn;
  $("date").textContent = "";
  drawStreak();
  if (wanted && puzzle) showRound(wanted, puzzle);
  else if (areStatistics) drawStatistics(rounds.all, streak(), longestStreak());
  else showArchive(days);
}

/**
 * @param {string} date
 * @param {Reply.Playable} puzzle
 */
function showRound(date, puzzle) {
  $("date").textContent = named(date, { dateStyle: "full" });
  // A round keeps the clock that it began with, though the site's may change.
  const seconds = played.recordOf(date)?.time ?? time;
  const terms = { game: "daily", board: date, day: date, time: seconds };
  const rules = say("rules", { n: count(puzzle.shortest) });
  game.open(new Round(rounds, terms, puzzle, folds), {
    invitation: seconds ? [clockText(seconds), rules] : null,
  });
}

/** @param {string[]} days */
function showArchive(days) {
  const records = new Map(rounds.all.map((record) => [record.day, record]));
  const published = days.filter((each) => each <= localDate());
  const links = new Map(published.map((each) => [each, linkTo(each, records.get(each))]));
  const months = [...new Set(published.map((each) => each.slice(0, 7)))].reverse();
  $("streak").textContent = streakText();
  $("months").replaceChildren(...months.map((month) => calendar(month, links)));
}

// Monday is 1 and Sunday is 7.
function firstDayOfWeek() {
  const locale = new Intl.Locale(navigator.language);
  const week = locale.getWeekInfo?.() ?? locale.weekInfo;
  return week?.firstDay ?? 1;
}

/**
 * @param {string} month Such as 2027-03.
 * @param {Map<string, HTMLElement>} links By date.
 */
function calendar(month, links) {
  const first = `${month}-01`;
  const blanks = (dateOf(first).getDay() - firstDayOfWeek() + 7) % 7;
  const sixWeeks = Array.from({ length: 42 }, (_, at) => shifted(first, at - blanks));
  const weekdays = sixWeeks
    .slice(0, 7)
    .map((date) => html("li", { "aria-hidden": true }, named(date, { weekday: "narrow" })));
  const dates = sixWeeks.filter((date) => date <= `${month}-31` && date <= localDate());
  const cells = dates.map((date) => {
    const link = date.startsWith(month) ? links.get(date) : null;
    return html("li", {}, link ?? "");
  });
  const heading = html("h2", {}, named(first, { month: "long", year: "numeric" }));
  return html("section", {}, heading, html("ol", {}, ...weekdays, ...cells));
}

/**
 * @param {string} date
 * @param {RoundRecord | undefined} record
 */
function linkTo(date, record) {
  const { got = 0, of = 0 } = record ?? {};
  const tally = record ? `${count(got)}/${count(of)}` : "";
  const link = html(
    "a",
    { href: `#${date}`, "aria-label": `${named(date, { dateStyle: "full" })} ${tally}` },
    count(dateOf(date).getDate()),
    html("small", {}, tally),
  );
  if (date === localDate()) link.ariaCurrent = "date";
  if (record) link.style.setProperty("--share", `${(100 * got) / of}%`);
  link.classList.toggle("complete", Boolean(record) && got === of);
  return link;
}

function attempt() {
  open().catch(() => {
    game.close();
    $("archive").hidden = $("statistics").hidden = true;
    $("to-archive").hidden = $("to-today").hidden = false;
    notify(say("offline"));
  });
}

// Only a secure page may have a service worker.
async function keepOffline() {
  await navigator.serviceWorker.register("offline.js");
  const today = localDate();
  const first = shifted(today, -DAYS_KEPT_BEFORE);
  const last = shifted(today, DAYS_KEPT_AFTER);
  const published = await publishedDays();
  if (!published) return;
  const days = published.filter((each) => (first <= each && each <= last) || each === day);
  const past = days.filter((each) => each <= today).map((each) => `days/${each}.json`);
  const future = days.filter((each) => each > today).map((each) => `days/${each}.json`);
  const settled = [...files, "index.html", ...past].map((path) => new URL(path, home).href);
  const coming = future.map((path) => new URL(path, home).href);
  navigator.serviceWorker.onmessage = () => {
    document.documentElement.dataset.offline = "ready";
  };
  const { active } = await navigator.serviceWorker.ready;
  active?.postMessage({ settled, coming });
}

for (const button of [$("share"), $("share-now")]) {
  button.addEventListener("click", () => share(result(), button));
}
$("leave").addEventListener("click", () => {
  location.hash = "archive";
});
// If today's board failed or the day has changed, this link is the address already and would do
// nothing by itself.
$("to-today").addEventListener("click", () => {
  if (location.hash.length < 2) attempt();
});
addEventListener("hashchange", attempt);
addEventListener("online", () => {
  if (!$("notice").hidden) attempt();
});
// A page that was left open overnight moves on, but never from under a player's finger.
function followTheDate() {
  if (shownOn === localDate()) return;
  $("to-today").hidden = false;
  if ($("round").hidden || !game.round.record.started) attempt();
}
document.addEventListener("visibilitychange", () => {
  const isRacing = !$("round").hidden && game.round.time && !game.round.over;
  if (!document.hidden && shownOn !== localDate() && !isRacing) attempt();
});

played.carryOverFrom(home.pathname);
// If a browser lacks this, the page's own script has already told the player.
if (window.DecompressionStream) {
  attempt();
  setInterval(followTheDate, 1000);
  played
    .carryOverFromOtherPaths(puzzleOf)
    .then((anyWereTaken) => {
      if (anyWereTaken) attempt();
    })
    .catch(() => {});
}
if (navigator.serviceWorker) addEventListener("load", () => keepOffline().catch(() => {}));
