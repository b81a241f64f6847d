// A site of daily games, from static files: today's board, the archive and the player's streak.

import { $, html, pageOptions, unpack } from "./dom.js";
import { Game, clockText, count, say, share } from "./game.js";
import { History } from "./history.js";
import { Round, localDate } from "./round.js";

const KEPT_OFFLINE = [7, 31]; // days before today, and after
const SQUARES = 10;
const EARLIEST_ZONE = 14 * 3600 * 1000; // milliseconds ahead of UTC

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
  onFind: askToKeepStorage,
});
let day, shownOn, keeping;

// Noon is the same day however the clocks change.
const dateOf = (text) => new Date(`${text}T12:00`);
const named = (text, parts) =>
  dateOf(text).toLocaleDateString(lang, { ...parts, calendar: "gregory" });

function shifted(text, days) {
  const date = dateOf(text);
  date.setDate(date.getDate() + days);
  return localDate(date);
}

// The days in a row on which a word was found in that day's own board. Today may be still to come.
function streak() {
  const kept = new Set(rounds.all.filter(({ onTheDay }) => onTheDay).map((record) => record.day));
  const last = kept.has(localDate()) ? localDate() : shifted(localDate(), -1);
  let days = 0;
  while (kept.has(shifted(last, -days))) days++;
  return days;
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
  const title = `${document.title} · ${named(day, { dateStyle: "medium" })}`;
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

// Null if the site lacks it. Some hosts send a page of their own for any file that they lack.
async function fetched(path) {
  const response = await fetch(path);
  if (response.status >= 500) throw new Error(response.statusText);
  return response.ok ? response.json().catch(() => null) : null;
}

async function puzzleOf(date) {
  const held = await fetched(`days/${date}.json`);
  return held && unpack(held.answers);
}

// A friend's link may be a day ahead of this player.
const hasBegunSomewhere = (date) =>
  date <= new Date(Date.now() + EARLIEST_ZONE).toISOString().slice(0, 10);

// Otherwise a browser may drop a site's storage when it is short of room. Some ask the player.
function askToKeepStorage() {
  keeping ??= navigator.storage?.persist?.().catch(() => false);
}

function whyThereIsNoBoard(date, days) {
  const isEarly = days.includes(date) && !hasBegunSomewhere(date);
  return isEarly ? say("early", { date: named(date, { dateStyle: "long" }) }) : say("none");
}

function notify(text) {
  Object.assign($("notice"), { textContent: text, hidden: !text });
}

async function open() {
  const { hash } = location;
  const wanted = /^#\d{4}-\d\d-\d\d$/.test(hash)
    ? hash.slice(1)
    : hash === "#archive"
      ? null
      : localDate();
  shownOn = localDate();
  const held = wanted && hasBegunSomewhere(wanted) ? await fetched(`days/${wanted}.json`) : null;
  const puzzle = held && (await unpack(played.answersFor(wanted, held.answers)));
  const days = held ? [] : ((await fetched("days.json")) ?? []);
  if (location.hash !== hash) return; // another link has been followed since
  game.close();
  day = wanted;
  notify(wanted && !held ? whyThereIsNoBoard(wanted, days) : "");
  $("date").textContent = held ? named(day, { dateStyle: "full" }) : "";
  [$("archive").hidden, $("to-archive").hidden, $("to-today").hidden] = [
    Boolean(held),
    !held,
    wanted === shownOn,
  ];
  if (!held) return showArchive(days);
  // A round keeps the clock that it began with, though the site's may change.
  const terms = { game: "daily", board: day, day, time: played.recordOf(day)?.time ?? time };
  const invitation = terms.time
    ? [clockText(terms.time), say("rules", { n: count(puzzle.shortest) })]
    : null;
  game.open(new Round(rounds, terms, puzzle, folds), { invitation });
}

function showArchive(days) {
  const records = new Map(rounds.all.map((record) => [record.day, record]));
  const published = new Set(days.filter((each) => each <= localDate()));
  const months = [...new Set([...published].map((each) => each.slice(0, 7)))].reverse();
  const locale = new Intl.Locale(navigator.language);
  const firstDay = (locale.getWeekInfo?.() ?? locale.weekInfo)?.firstDay ?? 1;
  $("streak").textContent = streakText();
  $("months").replaceChildren(
    ...months.map((month) => {
      const start = shifted(`${month}-01`, -((dateOf(`${month}-01`).getDay() - firstDay + 7) % 7));
      const cells = Array.from({ length: 42 }, (_, at) => shifted(start, at)).filter(
        (each) => each <= `${month}-31` && each <= localDate(),
      );
      const weekdays = Array.from({ length: 7 }, (_, at) =>
        html("li", { "aria-hidden": true }, named(shifted(start, at), { weekday: "narrow" })),
      );
      const links = cells.map((each) =>
        html(
          "li",
          {},
          each.startsWith(month) && published.has(each) ? linkTo(each, records.get(each)) : "",
        ),
      );
      return html(
        "section",
        {},
        html("h2", {}, named(`${month}-01`, { month: "long", year: "numeric" })),
        html("ol", {}, ...weekdays, ...links),
      );
    }),
  );
}

function linkTo(date, record) {
  const tally = record ? `${count(record.got)}/${count(record.of)}` : "";
  const link = html(
    "a",
    { href: `#${date}`, "aria-label": `${named(date, { dateStyle: "full" })} ${tally}` },
    count(dateOf(date).getDate()),
    html("small", {}, tally),
  );
  if (date === localDate()) link.ariaCurrent = "date";
  if (record) link.style.setProperty("--share", `${(100 * record.got) / record.of}%`);
  link.classList.toggle("complete", Boolean(record) && record.got === record.of);
  return link;
}

function attempt() {
  open().catch(() => {
    game.close();
    $("archive").hidden = true;
    $("to-archive").hidden = $("to-today").hidden = false;
    notify(say("offline"));
  });
}

// Only a secure page may have a service worker.
async function keepOffline() {
  await navigator.serviceWorker.register("offline.js");
  const [first, last] = [
    shifted(localDate(), -KEPT_OFFLINE[0]),
    shifted(localDate(), KEPT_OFFLINE[1]),
  ];
  const days = (await fetched("days.json")).filter(
    (each) => (first <= each && each <= last) || each === day,
  );
  const addresses = (paths) => paths.map((path) => new URL(path, home).href);
  const filesOf = (dates) => dates.map((each) => `days/${each}.json`);
  const settled = addresses([
    ...files,
    "index.html",
    ...filesOf(days.filter((each) => each <= localDate())),
  ]);
  const coming = addresses(filesOf(days.filter((each) => each > localDate())));
  navigator.serviceWorker.onmessage = () => (document.documentElement.dataset.offline = "ready");
  (await navigator.serviceWorker.ready).active.postMessage({ settled, coming });
}

$("share").addEventListener("click", () => share(result()));
$("leave").addEventListener("click", () => (location.hash = "archive"));
// It may be the address already, if it failed or the day has changed.
$("to-today").addEventListener("click", () => location.hash.length < 2 && attempt());
addEventListener("hashchange", attempt);
addEventListener("online", () => $("notice").hidden || attempt());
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
// The page itself has told a browser that lacks this.
if (window.DecompressionStream) {
  attempt();
  setInterval(followTheDate, 1000);
  played.carryOverFromOtherPaths(puzzleOf).then(
    (anyWere) => anyWere && attempt(),
    () => {},
  );
}
if (navigator.serviceWorker) addEventListener("load", () => keepOffline().catch(() => {}));
