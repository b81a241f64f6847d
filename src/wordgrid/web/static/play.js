// The game. The server deals a board and lists its words, so every verdict is a look-up.

import { $, html, number, plural } from "./dom.js";
import { stored } from "./link.js";
import { showProblem } from "./problem.js";
import { Round, unfinishedTerms } from "./round.js";
import { post, serverOptions } from "./server.js";
import { Tracer } from "./tracing.js";

const GAMES = Object.fromEntries(Object.entries(serverOptions().rules).filter(([, { straight, shortest }]) => !straight && shortest > 1));
const SCREENS = ["lobby", "invitation", "round"];
const RANKS = [[1, "Every word!"], [0.7, "Extraordinary"], [0.5, "Brilliant"], [0.3, "Great round"], [0.15, "Nicely done"], [0.05, "A good start"], [0, "Round over"]];
const WARNINGS = [60, 30, 10]; // seconds, for a screen reader
const VERDICT_MILLISECONDS = 900;
const LARGEST_SIDE = 10;

const choices = $("lobby").elements;
const tracer = new Tracer(traced, (path) => judge(spelled(path), path));
let round, terms, fading, ticking, dealing;

const clockText = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
const faceOf = ([row, column]) => round.solution.board[row][column].split(/[:=]/)[0];
const spelled = (path) => path.map(faceOf).join("");
const speak = (text) => ($("spoken").textContent = text);
const linkTo = (more) => `#${new URLSearchParams(Object.entries({ ...terms, ...more }).filter(([, value]) => value !== undefined))}`.replaceAll("%2F", "/");

function showScreen(name) {
  for (const id of SCREENS) $(id).hidden = id !== name;
}

// Dealing

function today() {
  const now = new Date();
  return now.getFullYear() * 10_000 + (now.getMonth() + 1) * 100 + now.getDate();
}

async function deal(daily) {
  const [game, time] = [choices.game.value, Number(choices.time.value)];
  stored("localStorage", "wordgrid game", { game, time });
  const seed = daily ? today() * 100 + Object.keys(GAMES).indexOf(game) : null;
  const counts = game === "squaredle" ? { min_words: 30, max_words: 60 } : { min_words: 70 };
  const { boards: [{ board }] } = await post("api/roll", { rules: game, seed, answers: true, no_dead_tiles: true, ...counts });
  terms = { game, time, board: board.map((row) => row.map((tile) => tile ?? ".").join(" ")).join("/") };
  history.pushState(null, "", linkTo());
  await open(true);
}

async function open(startAtOnce = false) {
  clearInterval(ticking);
  showProblem("");
  const { hash } = location;
  const { game, board, time, beat } = Object.fromEntries(new URLSearchParams(hash.slice(1)));
  if (!board) return showLobby();
  if (!Object.hasOwn(GAMES, game)) throw new Error("This link is for a game that is not here");
  terms = { game, time: Math.min(Math.max(0, Math.trunc(time) || 0), 3600), board, beat: Number.isFinite(parseInt(beat, 10)) ? parseInt(beat, 10) : undefined };
  const solution = await post("api/solve", { board, rules: game, looks: true });
  if (location.hash !== hash) return null; // another link has been followed since
  if (Math.max(solution.board.length, solution.board[0].length) > LARGEST_SIDE || solution.board.flat().some((tile) => /[?|-]/.test(tile ?? ""))) {
    throw new Error(`A board to play has plain letters, and at most ${LARGEST_SIDE} rows and columns`);
  }
  round = new Round(terms, solution);
  terms.time = round.time;
  return round.started || startAtOnce ? begin() : invite();
}

function showLobby() {
  const left = unfinishedTerms();
  $("resume").hidden = !left;
  $("resume").textContent = `Go on with your game of ${GAMES[left?.game]?.title}`;
  $("today").textContent = new Date().toLocaleDateString("en", { weekday: "long", day: "numeric", month: "long" });
  $("about").textContent = GAMES[choices.game.value].about;
  showScreen("lobby");
}

// The board stays hidden until the clock starts.
function invite() {
  const { title, about } = GAMES[terms.game];
  $("invited").textContent = terms.beat === undefined ? `A board of ${title}` : `Can you beat ${plural(terms.beat, "point")}?`;
  $("terms").textContent = `${title}, ${terms.time ? `in ${clockText(terms.time)}` : "with no clock"}. ${about}`;
  showScreen("invitation");
  $("invited").focus();
}

// Playing

function begin() {
  if (!round.started) round.start();
  tracer.lay(round.solution.board, round.solution.looks, GAMES[terms.game].moves);
  showScreen("round");
  setOver(false);
  announce("");
  $("typed").value = "";
  $("clock").hidden = !terms.time;
  if (round.over) return conclude();
  listFound();
  ticking = setInterval(tick, 100);
  tick();
  scrollTo(0, 0);
  speak(`The board is ${round.solution.board.map((row) => row.map((tile) => round.solution.looks[tile]?.label ?? "hole").join(" ")).join(", ")}.`);
  // A phone's keyboard would cover the board.
  return (matchMedia("(pointer: fine)").matches ? $("typed") : $("tiles").querySelector("button"))?.focus({ preventScroll: true, focusVisible: false });
}

function setOver(over) {
  tracer.enabled = !over;
  $("round").classList.toggle("over", over);
  for (const id of ["status", "typing"]) $(id).hidden = over;
  for (const id of ["summary", "afterwards", "missed-part"]) $(id).hidden = !over;
  $("link").hidden = true;
}

function tick() {
  if (round.over) return conclude();
  const left = Math.ceil(round.secondsLeft);
  const share = terms.time ? round.secondsLeft / terms.time : 1 - round.missed.length / round.common.length;
  $("fuse").firstChild.style.scale = `${share} 1`;
  if (!terms.time || $("clock").textContent === clockText(left)) return null;
  $("clock").textContent = clockText(left);
  $("clock").classList.toggle("late", left <= 10);
  return WARNINGS.includes(left) && speak(`${left} seconds left.`);
}

function announce(word, remark = "", tone = "") {
  clearTimeout(fading);
  $("table").className = tone;
  $("word").replaceChildren(...(word ? [word.toLocaleUpperCase(), ...(remark ? [html("small", {}, remark)] : [])] : []));
}

function traced(path) {
  $("typed").value = "";
  announce(spelled(path));
  tracer.draw(path);
}

function verdictOn(word, wasTraced) {
  const { shortest } = GAMES[terms.game];
  const match = round.matches.get(word);
  if ([...word].length < shortest) return ["bad", `needs ${shortest} letters`];
  if (!match) return ["bad", wasTraced ? "not in the list" : "not a word on this board"];
  if (!round.add(word)) return ["again", "already found"];
  return ["good", `+${number(match.points)}${match.rare ? " · rare!" : ""}`];
}

function judge(word, path) {
  if (round.over) return;
  const [tone, remark] = verdictOn(word, path !== undefined);
  announce(word, remark, tone);
  tracer.draw(path ?? round.matches.get(word)?.path ?? []);
  speak(`${word}: ${remark}`);
  fading = setTimeout(() => traced([]), VERDICT_MILLISECONDS);
  if (tone !== "good") return;
  navigator.vibrate?.(15);
  listFound();
  $("found").firstChild.className = "new";
  if (round.found.length === round.matches.size || !(terms.time || round.missed.length || round.matches.get(word).rare)) round.end();
  else if (!round.missed.length) $("progress").textContent = "Every common word!";
}

function chips(list, matches) {
  list.replaceChildren(...matches.map((match, at) => {
    const button = html("button", { type: "button", tabindex: at || !round.over ? -1 : 0 }, match.word, html("small", {}, number(match.points)));
    button.addEventListener("click", () => showPath(button, match));
    return button;
  }));
}

function listFound() {
  $("score").textContent = number(round.score);
  $("progress").textContent = `${round.common.length - round.missed.length} of ${plural(round.common.length, "common word")}`;
  $("found-title").textContent = round.found.length ? `You found ${number(round.found.length)}` : round.over ? "" : "Your words will be here";
  chips($("found"), round.found.toReversed());
}

// The end

function conclude() {
  clearInterval(ticking);
  setOver(true);
  // The buttons appear where the tiles were, under a finger that is still playing.
  $("afterwards").inert = matchMedia("(pointer: coarse)").matches;
  setTimeout(() => ($("afterwards").inert = false), VERDICT_MILLISECONDS);
  const { common, missed, score, found } = round;
  const got = common.length - missed.length;
  const share = common.length ? got / common.length : 0;
  const percent = `${Math.round(100 * share)}%`;
  const rare = found.length > got ? `, and ${plural(found.length - got, "rare one")}` : "";
  const duel = score > terms.beat ? "You win!" : score === terms.beat ? "A tie!" : `${number(terms.beat - score)} short`;
  $("ring").style.setProperty("--share", percent);
  $("share").textContent = percent;
  $("rank").textContent = terms.beat === undefined ? RANKS.find(([least]) => share >= least)[1] : duel;
  const against = terms.beat === undefined ? "" : ` to their ${number(terms.beat)}`;
  $("account").textContent = `${plural(score, "point")}${against}. You found ${got} of the ${plural(common.length, "common word")}${rare}.`;
  $("missed-title").textContent = missed.length ? `You missed ${number(missed.length)}` : "";
  listFound();
  chips($("missed"), missed);
  $("lists").querySelector("button")?.click();
  $("rank").focus({ preventScroll: true });
}

function showPath(button, { word, path, points }) {
  $("lists").querySelector("[aria-pressed=true]")?.setAttribute("aria-pressed", false);
  button.ariaPressed = true;
  announce(word, plural(points, "point"));
  tracer.draw(path);
  speak(`${word}: ${path.map(([row, column]) => `row ${row + 1} column ${column + 1}`).join(", ")}.`);
}

async function challenge() {
  const url = location.href.split("#")[0] + linkTo({ beat: round.score });
  Object.assign($("link"), { value: url, hidden: false }).select();
  // Only a secure page may share or copy. On any other, the link is there to be copied by hand.
  const text = `I scored ${number(round.score)} on this ${GAMES[terms.game].title} board. Can you beat it?`;
  if (navigator.share) await navigator.share({ text, url }).catch(() => {});
  else if (await navigator.clipboard?.writeText(url).then(() => true, () => false)) $("challenge").textContent = "Link copied";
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
choices.game.addEventListener("input", showLobby);
$("resume").addEventListener("click", () => {
  const { game, time, board, beat } = unfinishedTerms() ?? {};
  terms = { game, time, board, beat };
  location.hash = linkTo();
});
$("accept").addEventListener("click", begin);
$("typed").addEventListener("input", () => {
  const word = $("typed").value.trim().toLocaleLowerCase();
  tracer.path = [];
  announce(word);
  tracer.draw([], (cell) => word.includes(faceOf(cell)));
});
$("typing").addEventListener("submit", (event) => {
  event.preventDefault();
  const word = $("typed").value.trim().toLocaleLowerCase().normalize();
  $("typed").value = "";
  if (word) judge(word);
  else tracer.play();
});
// A letter that is typed anywhere goes into the word.
addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey }) => {
  if (tracer.enabled && !$("round").hidden && /^\p{L}$/u.test(key) && !(ctrlKey || metaKey || altKey)) $("typed").focus({ preventScroll: true });
});
// One slip of the thumb must not end a round.
$("finish").addEventListener("click", ({ target }) => {
  if (target.classList.contains("sure")) round.end();
  Object.assign(target, { className: "sure", textContent: "Sure?" });
  setTimeout(() => Object.assign(target, { className: "", textContent: "Finish" }), 3000);
});
$("lists").addEventListener("keydown", (event) => {
  const next = { ArrowRight: event.target.nextSibling, ArrowLeft: event.target.previousSibling }[event.key];
  if (!next) return;
  event.target.tabIndex = -1;
  Object.assign(next, { tabIndex: 0 }).focus();
  next.click();
});
$("challenge").addEventListener("click", challenge);
$("again").addEventListener("click", () => {
  $("challenge").textContent = "Challenge a friend";
  location.hash = "";
});
addEventListener("hashchange", () => attempt(open));

const last = stored("localStorage", "wordgrid game");
choices.game.append(...Object.entries(GAMES).map(([name, { title }]) => new Option(title, name, false, name === last?.game)));
if (last) choices.time.value = last.time;
attempt(open);
