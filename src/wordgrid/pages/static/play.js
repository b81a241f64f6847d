// The lobby of /play. The server deals a board, and a link holds it.

import { $, fieldsOf, html, number, pageOptions, plural, present, targetOf } from "./dom.js";
import { Game, share } from "./game.js";
import { clockText } from "./phrases.js";
import { showProblem } from "./problem.js";
import { isOver, localDate, Round, Rounds, secondsLeft } from "./round.js";
import { post } from "./server.js";
import { stored } from "./storage.js";

const GAMES = Object.fromEntries(
  Object.entries(pageOptions().rules).filter(
    ([, { straight, shortest }]) => !straight && shortest > 1,
  ),
);
/** @type {[leastShare: number, rank: string][]} */
const RANKS = [
  [1, "Every word!"],
  [0.7, "Extraordinary"],
  [0.5, "Brilliant"],
  [0.3, "Great round"],
  [0.15, "Nicely done"],
  [0.05, "A good start"],
  [0, "Round over"],
];
const CHOICES = "wordgrid game";
const DAMAGED = "This link is cut off or damaged. Ask for it again";
const LONG_WORD = 8;

const choices = fieldsOf($("lobby"));
const rounds = new Rounds("wordgrid rounds", 40);
const game = new Game({ shareLabel: "Challenge a friend", leaveLabel: "Play again", conclusion });
/** @type {Terms} */
let terms;
let dealing = false;

/** @param {number} time */
const clockName = (time) => (time ? clockText(time) : "no clock");

/**
 * The game comes last, so that a link that has been cut anywhere is known to be.
 * @param {Terms} terms
 */
function linkTo({ board, time, day, beat, game: name }) {
  const parts = new URLSearchParams();
  for (const [key, value] of Object.entries({ board, time, day, beat, game: name })) {
    if (value !== undefined) parts.set(key, String(value));
  }
  return `#${parts}`.replaceAll("%2F", "/");
}

/** @param {string} link */
function follow(link, startAtOnce = false) {
  if (link !== location.hash) history.pushState(null, "", link);
  return open(startAtOnce);
}

/**
 * @param {string} name The game's.
 * @param {string | undefined} day With a day, every player gets the same board.
 */
async function rollBoard(name, day) {
  const seed = day
    ? Number(day.replaceAll("-", "")) * 100 + Object.keys(GAMES).indexOf(name)
    : null;
  const counts = name === "squaredle" ? { min_words: 39, max_words: 49 } : { min_words: 70 };
  const order = {
    rules: name,
    seed,
    answers: true,
    no_dead_tiles: true,
    longest: LONG_WORD,
    ...counts,
  };
  const { boards } = await post("api/roll", order);
  return boards[0].board.map((row) => row.map((tile) => tile ?? ".").join(" ")).join("/");
}

/** @param {boolean} daily */
async function deal(daily) {
  const name = choices.game.value;
  const time = Number(choices.time.value);
  const day = daily ? localDate() : undefined;
  // The day's board is known once it has been played, whatever the server would deal now.
  const known = daily ? rounds.all.find((each) => each.day === day && each.game === name) : null;
  const board = known?.board ?? (await rollBoard(name, day));
  await follow(linkTo({ game: name, time, board, day }), true);
}

/**
 * @param {string} hash
 * @returns {Terms}
 */
function termsIn(hash) {
  const link = Object.fromEntries(new URLSearchParams(hash.slice(1)));
  if (!link.board || !Object.hasOwn(GAMES, link.game)) {
    throw Object.assign(new Error(DAMAGED), { refused: true });
  }
  const seconds = Math.trunc(Number(link.time)) || 0;
  const score = parseInt(link.beat, 10);
  return {
    game: link.game,
    board: link.board,
    time: Math.min(Math.max(0, seconds), 3600),
    day: link.day,
    beat: Number.isFinite(score) ? score : undefined,
  };
}

/** @param {Terms} terms */
function puzzleFor({ board, game: name }) {
  return post("api/play", { board, rules: name }).catch((/** @type {Failure} */ error) => {
    // The player did not write the board, so the reader's complaints about it would not help.
    if (error.refused && !error.message.includes("a board to play")) error.message = DAMAGED;
    throw error;
  });
}

async function open(startAtOnce = false) {
  showProblem("");
  const { hash } = location;
  if (hash.length < 2) {
    showLobby();
    return;
  }
  const linked = termsIn(hash);
  const puzzle = await puzzleFor(linked);
  // Another link may have been followed in the meantime.
  if (location.hash !== hash) return;
  terms = linked;
  const round = new Round(rounds, terms, puzzle);
  terms.beat ??= round.record.beat;
  const { beat } = terms;
  const { title, about } = GAMES[terms.game];
  const challenge = beat === undefined ? "" : `Can you beat ${plural(beat, "point")}?`;
  const aside = beat === undefined ? "" : `To beat: ${number(beat)}`;
  /** @type {[string, string]} */
  const invitation = [
    challenge || `A board of ${title}`,
    `${title}, ${terms.time ? "in" : "with"} ${clockName(terms.time)}. ${about}`,
  ];
  $("lobby").hidden = true;
  if (startAtOnce) round.start();
  game.open(round, { invitation, aside });
}

/**
 * A friend's score was made in the link's own time, and so was this one.
 * @param {Round} round
 */
function conclusion({ score, record }) {
  const { beat } = terms;
  const [, rank] = present(RANKS.find(([least]) => game.share >= least));
  if (beat === undefined) return { rank };
  const remark = `They scored ${number(beat)}.`;
  if (record.replay) {
    return { rank, remark: `${remark} You had seen this board before, so no one wins.` };
  }
  if (score > beat) return { rank: "You win!", remark };
  if (score === beat) return { rank: "A tie!", remark };
  return { rank: `${number(beat - score)} short`, remark };
}

function challenge() {
  const { score } = game.round;
  const { replay } = game.round.record;
  const [page] = location.href.split("#");
  const link = linkTo({ ...terms, day: undefined, beat: replay ? undefined : score });
  const { title } = GAMES[terms.game];
  const message = replay
    ? `Try this ${title} board.`
    : `I scored ${number(score)} on this ${title} board. Can you beat it?`;
  return share(`${message}\n${page}${link}`);
}

// The lobby

/** @param {RoundRecord} record */
function stateOf(record) {
  const words =
    record.of === undefined
      ? plural(record.words.length, "word")
      : `${record.got} of ${plural(record.of, "word")}`;
  if (isOver(record)) return `finished, ${words}`;
  return record.time
    ? `${clockText(Math.ceil(secondsLeft(record)))} left, ${words}`
    : `unfinished, ${words}`;
}

/**
 * A board of the day has its own date, and any other that on which it was begun.
 * @param {RoundRecord} record
 */
function dateOf({ day, startedOn }) {
  const date = new Date(`${day ?? startedOn}T12:00`);
  if (day === localDate() || Number.isNaN(date.getTime())) return "";
  return date.toLocaleDateString("en", { day: "numeric", month: "short" });
}

function showLobby() {
  game.close();
  $("lobby").hidden = false;
  refreshLobby();
}

// This runs every second, for the clocks and the date. It reuses the links, so that one of them
// can keep the focus.
function refreshLobby() {
  const today = localDate();
  const name = choices.game.value;
  const time = Number(choices.time.value);
  const chosen = rounds.all.find(
    (each) => each.day === today && each.game === name && each.time === time,
  );
  const date = new Date().toLocaleDateString("en", {
    weekday: "long",
    day: "numeric",
    month: "long",
  });
  $("today").textContent = chosen ? `${date} · ${stateOf(chosen)}` : date;
  $("about").textContent = GAMES[name].about;
  const listed = rounds.all.filter(
    (each) => Object.hasOwn(GAMES, each.game) && (each.day === today || !isOver(each)),
  );
  $("yours").hidden = !listed.length;
  while ($("games").children.length > listed.length) $("games").lastChild.remove();
  while ($("games").children.length < listed.length) {
    $("games").append(html("li", {}, html("a", {}, html("b"), " ", html("span"))));
  }
  listed.forEach((record, at) => {
    const link = $("games").children[at].firstChild;
    const [title, state] = link.children;
    link.href = linkTo(record);
    title.textContent = `${record.day === today ? "Today’s " : ""}${GAMES[record.game].title}`;
    const clock = record.time ? clockText(record.time) : "No clock";
    state.textContent = [dateOf(record), clock, stateOf(record)].filter(Boolean).join(" · ");
  });
}

/** @returns {{game?: string, time?: number, times?: Record<string, number>}} */
const savedChoices = () => stored("localStorage", CHOICES) ?? {};

// The clock that was last chosen for each game. Version 0.2 saved only its one game's.
function chosenTimes() {
  const { game: name, time, times } = savedChoices();
  return times ?? (name ? { [name]: time } : {});
}

function chooseGame() {
  const name = choices.game.value;
  const usual = name === "squaredle" ? 0 : 180;
  choices.time.value = String(chosenTimes()[name] ?? usual);
}

/** @param {() => Promise<void>} action */
function attempt(action) {
  action().catch((/** @type {Failure} */ error) => {
    showLobby();
    showProblem(error.message, null, error.refused ? null : () => attempt(action));
  });
}

$("lobby").addEventListener("submit", (event) => {
  event.preventDefault();
  if (dealing) return;
  dealing = true;
  const daily = event.submitter === $("daily");
  attempt(() =>
    deal(daily).finally(() => {
      dealing = false;
    }),
  );
});
$("lobby").addEventListener("input", ({ target }) => {
  if (target === choices.game) chooseGame();
  const times = { ...chosenTimes(), [choices.game.value]: Number(choices.time.value) };
  stored("localStorage", CHOICES, { game: choices.game.value, times });
  refreshLobby();
});
// A link that failed is still the address, and following it again would do nothing.
$("games").addEventListener("click", (event) => {
  const link = targetOf(event).closest("a");
  event.preventDefault();
  if (link) attempt(() => follow(link.hash));
});
$("share").addEventListener("click", challenge);
$("leave").addEventListener("click", () => {
  location.hash = "";
});
addEventListener("hashchange", () => attempt(open));
setInterval(() => {
  if (!$("lobby").hidden) refreshLobby();
}, 1000);

const last = savedChoices();
choices.game.append(
  ...Object.entries(GAMES).map(
    ([name, { title }]) => new Option(title, name, false, name === last.game),
  ),
);
chooseGame();
attempt(open);
