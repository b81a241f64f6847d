// The lobby of /play. The server deals a board, and a link holds it.

import { $, html, number, pageOptions, plural } from "./dom.js";
import { Game, clockText, share } from "./game.js";
import { showProblem } from "./problem.js";
import { Round, Rounds, isOver, localDate, secondsLeft } from "./round.js";
import { post } from "./server.js";
import { stored } from "./storage.js";

const GAMES = Object.fromEntries(
  Object.entries(pageOptions().rules).filter(
    ([, { straight, shortest }]) => !straight && shortest > 1,
  ),
);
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

const choices = $("lobby").elements;
const rounds = new Rounds("wordgrid rounds", 40);
const game = new Game({ shareLabel: "Challenge a friend", leaveLabel: "Play again", conclusion });
let terms, dealing;

const clockName = (time) => (time ? clockText(time) : "no clock");

// The game comes last, so that a link that has been cut anywhere is known to be.
function linkTo({ board, time, day, beat, game: name }) {
  const parts = Object.entries({ board, time, day, beat, game: name }).filter(
    ([, value]) => value !== undefined,
  );
  return `#${new URLSearchParams(parts)}`.replaceAll("%2F", "/");
}

function follow(link, startAtOnce = false) {
  if (link !== location.hash) history.pushState(null, "", link);
  return open(startAtOnce);
}

async function deal(daily) {
  const [name, time] = [choices.game.value, Number(choices.time.value)];
  const day = daily ? localDate() : undefined;
  // The day's board is known once it has been played, whatever the server would deal now.
  const known = daily && rounds.all.find((each) => each.day === day && each.game === name);
  const seed = daily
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
  const board =
    known?.board ??
    (await post("api/roll", order)).boards[0].board
      .map((row) => row.map((tile) => tile ?? ".").join(" "))
      .join("/");
  await follow(linkTo({ game: name, time, board, day }), true);
}

async function open(startAtOnce = false) {
  showProblem("");
  const { hash } = location;
  if (hash.length < 2) return showLobby();
  const {
    game: name,
    board,
    time,
    day,
    beat,
  } = Object.fromEntries(new URLSearchParams(hash.slice(1)));
  if (!board || !Object.hasOwn(GAMES, name))
    throw Object.assign(new Error(DAMAGED), { refused: true });
  const puzzle = await post("api/play", { board, rules: name }).catch((error) => {
    throw error.refused && !error.message.includes("a board to play")
      ? Object.assign(error, { message: DAMAGED })
      : error;
  });
  if (location.hash !== hash) return null; // another link has been followed since
  const score = parseInt(beat, 10);
  terms = {
    game: name,
    board,
    time: Math.min(Math.max(0, Math.trunc(time) || 0), 3600),
    day,
    beat: Number.isFinite(score) ? score : undefined,
  };
  const round = new Round(rounds, terms, puzzle);
  terms.beat ??= round.record.beat;
  const { title, about } = GAMES[name];
  const challenge = terms.beat === undefined ? "" : `Can you beat ${plural(terms.beat, "point")}?`;
  const invitation = [
    challenge || `A board of ${title}`,
    `${title}, ${terms.time ? "in" : "with"} ${clockName(terms.time)}. ${about}`,
  ];
  $("lobby").hidden = true;
  if (startAtOnce) round.start();
  return game.open(round, { invitation, aside: challenge && `To beat: ${number(terms.beat)}` });
}

// A friend's score was made in the link's own time, and so was this one.
function conclusion({ score, record }) {
  const { beat } = terms;
  const rank = RANKS.find(([least]) => game.share >= least)[1];
  if (beat === undefined) return { rank };
  if (record.replay)
    return {
      rank,
      remark: `They scored ${number(beat)}. You had seen this board before, so no one wins.`,
    };
  return {
    rank: score > beat ? "You win!" : score === beat ? "A tie!" : `${number(beat - score)} short`,
    remark: `They scored ${number(beat)}.`,
  };
}

function challenge() {
  const {
    score,
    record: { replay },
  } = game.round;
  const url =
    location.href.split("#")[0] +
    linkTo({ ...terms, day: undefined, beat: replay ? undefined : score });
  const { title } = GAMES[terms.game];
  return share(
    `${replay ? `Try this ${title} board.` : `I scored ${number(score)} on this ${title} board. Can you beat it?`}\n${url}`,
  );
}

// The lobby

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

function showLobby() {
  game.close();
  $("lobby").hidden = false;
  refreshLobby();
}

// This runs every second, for the clocks and the date. The links stay, so that one can keep the focus.
function refreshLobby() {
  const [today, name, time] = [localDate(), choices.game.value, Number(choices.time.value)];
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
  listed.forEach((record, at) => {
    const item =
      $("games").children[at] ??
      $("games").appendChild(html("li", {}, html("a", {}, html("b"), " ", html("span"))));
    const [title, state] = item.firstChild.children;
    item.firstChild.href = linkTo(record);
    title.textContent = `${record.day === today ? "Today’s " : ""}${GAMES[record.game].title}`;
    state.textContent = `${record.time ? clockText(record.time) : "No clock"} · ${stateOf(record)}`;
  });
}

// The clock that was last chosen for each game. Version 0.2 saved only its one game's.
function chosenTimes() {
  const { game: name, time, times } = stored("localStorage", CHOICES) ?? {};
  return times ?? (name ? { [name]: time } : {});
}

function chooseGame() {
  const name = choices.game.value;
  choices.time.value = chosenTimes()[name] ?? (name === "squaredle" ? 0 : 180);
}

function attempt(action) {
  action().catch((error) => {
    showLobby();
    showProblem(error.message, null, error.refused ? null : () => attempt(action));
  });
}

$("lobby").addEventListener("submit", (event) => {
  event.preventDefault();
  if (dealing) return;
  dealing = true;
  attempt(() => deal(event.submitter === $("daily")).finally(() => (dealing = false)));
});
$("lobby").addEventListener("input", ({ target }) => {
  if (target === choices.game) chooseGame();
  const times = { ...chosenTimes(), [choices.game.value]: Number(choices.time.value) };
  stored("localStorage", CHOICES, { game: choices.game.value, times });
  refreshLobby();
});
// A link that failed is still the address, and following it again would do nothing.
$("games").addEventListener("click", (event) => {
  const link = event.target.closest("a");
  event.preventDefault();
  if (link) attempt(() => follow(link.hash));
});
$("share").addEventListener("click", challenge);
$("leave").addEventListener("click", () => (location.hash = ""));
addEventListener("hashchange", () => attempt(open));
setInterval(() => $("lobby").hidden || refreshLobby(), 1000);

const last = stored("localStorage", CHOICES);
choices.game.append(
  ...Object.entries(GAMES).map(
    ([name, { title }]) => new Option(title, name, false, name === last?.game),
  ),
);
chooseGame();
attempt(open);
