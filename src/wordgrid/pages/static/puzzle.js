// The puzzle maker. The server draws the pages, so the preview is what gets printed.

import { entriesOf, listsOf, NOTHING, wordsOf } from "./content.js";
import { controlFor, offerLanguages, requestValue } from "./controls.js";
import { $, all, base64Of, controlOf, fieldsOf, html, pageOptions, plural, save } from "./dom.js";
import { showProblem } from "./problem.js";
import { Question, Unfinished } from "./question.js";
import { Reader } from "./reader.js";
import { download, post } from "./server.js";
import { keptFile } from "./storage.js";

/** @typedef {Record<string, unknown> & {title?: string | null}} Order */
/** @typedef {{path: string, request: Order, reply: Reply.Sheets | Reply.Book}} Answer */

const form = $("question");
const { languages, forms, themes, colours, example, example_reply, example_on_letter } =
  pageOptions();
const LETTER_REGIONS = [
  "US",
  "CA",
  "MX",
  "CL",
  "CO",
  "CR",
  "DO",
  "GT",
  "PA",
  "PH",
  "PR",
  "SV",
  "VE",
];
const IS_LOCAL = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
const ONLY_HERE = "This address works only on this device. For a class, save the file.";
addControls();
const fields = fieldsOf(form);
const PLANETS = ["Mercury", "Venus", "Earth", "Mars", "Jupiter", "Saturn", "Uranus", "Neptune"];
const SKY = ["Comet", "Eclipse", "Galaxy", "Meteor", "Nebula", "Milky Way", "Aurora", "North Star"];
const TRAVEL = ["Rocket", "Orbit", "Astronaut", "Launch", "Capsule", "Satellite", "Gravity"];
const readTitle = example.title;
fields.title.defaultValue = readTitle;
const SHEET = {
  ...NOTHING,
  readTitle,
  entries: entriesOf(example.words),
};
const THEMES = {
  ...NOTHING,
  readTitle,
  entries: [
    ...entriesOf(PLANETS, {}, "Planets"),
    ...entriesOf(SKY, {}, "Night sky"),
    ...entriesOf(TRAVEL, {}, "Space travel"),
  ],
};
const question = new Question(form, $("result"), {
  examples: [SHEET, THEMES],
  exampleAnswer,
  draw,
  ask,
  show,
});
const reader = new Reader(form, question);
reader.wants = () => ({
  clues: fields.clues.checked,
  themes: fields.make.value === "sheet" ? null : true,
  rules: "lines",
});
// A list with headings is still one list, unlike a table of themes.
reader.onRead = ({ layout }) => {
  if (layout && fields.make.value === "sheet") fields.make.value = "week";
};
/** @type {{path: string, request: Order, title: string}} */
let shown; // the request behind the preview, and where it went
/** @type {File | null} */
let coverFile = null;
// While the table is as built-in themes filled it, another difficulty chooses their words anew.
let asThemesFilledIt = "";

// Its labels are English, so in any other language the sheet is made afresh.
function exampleAnswer() {
  if (!example_reply || !["", "en"].includes(fields.language.value)) return undefined;
  const paper = fields.paper.value;
  const pages = paper === "letter" && example_on_letter ? example_on_letter : example_reply.pages;
  return { path: "api/puzzle", request: { ...example, paper }, reply: { ...example_reply, pages } };
}

function usualPaper() {
  const region = navigator.language.toUpperCase().match(/-([A-Z]{2})\b/)?.[1] ?? "";
  return LETTER_REGIONS.includes(region) ? "letter" : "a4";
}

function offerThemes() {
  for (const [group, { title, themes: own }] of Object.entries(themes)) {
    const options = Object.entries(own).map(([name, text]) => new Option(text, name));
    options.push(new Option(`All ${options.length} of ${title.toLowerCase()}`, group));
    $("theme").append(html("optgroup", { label: title }, ...options));
  }
  $("theme").addEventListener("change", () => {
    const name = $("theme").value;
    $("theme").value = "";
    if (name) fillFrom([name]);
  });
  fields.difficulty.addEventListener("change", () => {
    if (hasOnlyThemes()) fillFrom(themesInTable(), true);
  });
}

const themesInTable = () => [...new Set(question.content.entries.map(({ theme }) => theme))];
const hasOnlyThemes = () => JSON.stringify(question.content.entries) === asThemesFilledIt;

/**
 * @param {string[]} names
 * @param {boolean} [replaces]
 */
async function fillFrom(names, replaces) {
  const { difficulty, seed } = fields;
  const theme = { theme: names, difficulty: difficulty.value, seed: seed.value || 0 };
  const [hadOnlyThemes, before] = [hasOnlyThemes(), question.content.entries];
  await reader.read({ expect: "words", theme, replaces });
  const { entries } = question.content;
  const keepsOwnWords = !hadOnlyThemes && entries.some((entry) => before.includes(entry));
  asThemesFilledIt = keepsOwnWords ? "" : JSON.stringify(entries);
}

function addControls() {
  const options = new Map([...forms.puzzle, ...forms.book].map((option) => [option.name, option]));
  /** @type {(job: "puzzle" | "book", name: string) => boolean} */
  const has = (job, name) => forms[job].some((option) => option.name === name);
  const controls = [...options.values()].map((option) => {
    const control = controlFor(
      option.name === "paper" ? { ...option, default: usualPaper() } : option,
    );
    if (!has("book", option.name)) control.dataset.for = "sheet week";
    if (!has("puzzle", option.name)) control.dataset.for = "book";
    return control;
  });
  const [fields, checks] = ["field", "check"].map((kind) =>
    controls.filter((each) => each.className === kind),
  );
  const hint = html(
    "span",
    { class: "note whole" },
    `As to difficulty, ${options.get("difficulty")?.help}`,
  );
  $("controls").replaceWith(...fields, hint, ...checks);
  $("colours").append(...colours.map((name) => new Option(name)));
}

function draw() {
  const hasThemes = fields.make.value !== "sheet";
  const clues = fields.clues.checked;
  for (const part of all(document, "[data-for]")) {
    part.hidden = !part.dataset.for?.includes(fields.make.value);
  }
  const what = clues ? "A word, a dash and its clue" : "Type a word";
  fields.words.placeholder = `${what} and press Enter, or paste a ${hasThemes ? "table" : "list"}`;
  $("no-picture").hidden = !fields.cover.value;
  $("no-picture").textContent = `Take off ${fields.cover.value}`;
  reader.draw();
  $("bank").hidden = !clues;
  fields.difficulty.disabled = fields.bends.checked;
  fields.labels.placeholder = languages[fields.language.value || "en"].labels;
}

/**
 * @param {Values} values
 * @param {AbortSignal} signal
 * @returns {Promise<Answer>}
 */
async function ask(values, signal) {
  const { make, language, seed, avoid } = values;
  const options = forms[make === "book" ? "book" : "puzzle"];
  if (!wordsOf(question.content).length) throw new Unfinished("Give the words to hide.");
  /** @type {Order} */
  const request = {
    ...Object.fromEntries(
      options.map((option) => [option.name, requestValue(option, values[option.name])]),
    ),
    lists: listsOf(question.content, make !== "sheet"),
    title: make === "week" ? values.title || null : values.title,
    clues: values.clues === "on",
    word_bank: values.word_bank === "on",
    language: language || null,
    avoid_text: avoid.trim() || null,
    seed: seed || 0,
    drawing: values.drawings === "on" ? drawingOfOneSheet() : "none",
    ...(make === "book"
      ? {
          subtitle: values.subtitle,
          author: values.author,
          trim: values.trim,
          paper: values.stock,
          blurb: values.blurb,
          cover_colour: values.cover_colour,
          front: values.front,
          copyright: values.copyright,
        }
      : {
          labels_text: values.labels.trim() || null,
          themes: make === "week",
          url: values.qr ? new URL(".", location.href).href : null,
        }),
    ...(make === "sheet" && {
      message: values.message.trim() || null,
      secret: values.secret.trim() ? [values.secret] : [],
    }),
  };
  if (make === "book") request.cover_picture = await coverPicture();
  const path = make === "book" ? "api/book" : "api/puzzle";
  return { path, request, reply: await post(path, request, signal) };
}

// Several themes bring their own drawings. One list has that of the theme that it began with.
function drawingOfOneSheet() {
  const { entries, details } = question.content;
  return fields.make.value === "sheet" ? (details[entries[0]?.theme]?.drawing ?? null) : null;
}

// A link can only name the picture, so the browser keeps it.
async function coverPicture() {
  const name = fields.cover.value;
  if (!name) return null;
  coverFile ??= await keptFile("cover");
  if (coverFile?.name === name) return base64Of(coverFile);
  $("cover-picture").closest("details")?.setAttribute("open", "");
  const message = `This browser lacks the cover’s picture, “${name}”. Choose it, or take it off`;
  throw Object.assign(new Error(message), { refused: true });
}

/** @param {Reply.Puzzle} puzzle */
function summary({ board, words, repeated = [] }) {
  const made = `${plural(words.length, "word")} in ${board.length}×${board[0].length}`;
  if (!repeated.length) return `${made}, each there just once.`;
  const names = new Intl.ListFormat("en").format([
    ...repeated.slice(0, 5),
    ...(repeated.length > 5 ? [plural(repeated.length - 5, "other")] : []),
  ]);
  return `${made}, each in a place of its own. ${names} can also be read within another word.`;
}

/** @param {Answer} answer */
function show({ path, request, reply }) {
  const { pages } = reply;
  const puzzles = "puzzles" in reply;
  const { cover, fault } = puzzles ? reply : {};
  shown = { path, request, title: (puzzles ? reply.title : request.title) ?? "" };
  /** @type {(page: string, alt: string, more?: Attributes) => HTMLElement} */
  const image = (page, alt, more = {}) =>
    html("img", {
      src: URL.createObjectURL(new Blob([page], { type: "image/svg+xml" })),
      alt,
      ...more,
    });
  for (const { src } of $("pages").children) URL.revokeObjectURL(src);
  $("pages").replaceChildren(
    ...(cover ? [image(cover, "The cover", { class: "cover" })] : []),
    ...pages.map((page, at) =>
      image(
        page,
        at === pages.length - 1
          ? "The answer key"
          : `Page ${at + 1} of the ${puzzles ? "sample" : "puzzle"}`,
      ),
    ),
  );
  const made = puzzles
    ? `${reply.summary} Here is one page of each kind.`
    : request.themes
      ? "A sheet for each theme, and then their keys."
      : summary(reply);
  if (!puzzles) $("play-link").href = reply.link;
  $("link-note").textContent = request.url && IS_LOCAL ? ONLY_HERE : "";
  $("summary").textContent = fault ? made : `✓ ${made}`;
  $("caution").textContent = [
    fault && `${fault}.`,
    ...reply.cautions.map((each) => `Note: ${each}.`),
  ]
    .filter(Boolean)
    .join(" ");
}

const fileName = () =>
  shown.title
    .replace(/[\\/:*?"<>|\p{Cc}\p{Cf}]+/gu, " ")
    .replace(/^[\s.]+|[\s.]+$/g, "")
    .replace(/\s+/g, " ") || "word-search";

// The example of one kind is no use to the other.
for (const radio of fields.make) {
  radio.addEventListener("input", () => {
    // Many sheets have their themes' titles, and a list's first heading is only its first theme's.
    const { title, make } = fields;
    const isTheExample = make.value === "week" && title.value === readTitle;
    if (isTheExample || title.value === question.content.entries[0]?.theme) title.value = "";
    const [from, to] = fields.make.value === "sheet" ? [THEMES, SHEET] : [SHEET, THEMES];
    if (JSON.stringify(question.content.entries) !== JSON.stringify(from.entries)) return;
    question.content = to;
  });
}
form.addEventListener("unanswered", (event) => {
  const { detail } = /** @type {CustomEvent<string>} */ (event);
  if (detail) $("summary").textContent = detail;
});
$("open").addEventListener("click", () => $("file").click());
$("file").addEventListener("change", (event) => {
  const target = controlOf(event);
  if (target.files?.length) reader.read({ expect: "words", file: target.files[0] });
  target.value = "";
});
$("shuffle").addEventListener("click", () => {
  fields.seed.value = String(Math.floor(Math.random() * 1e6));
  question.changed();
});

/**
 * A word that is still being typed belongs in what is saved, so the click waits for its puzzle.
 * @param {HTMLElement} button
 * @param {(event: MouseEvent) => void} onClick
 */
function whenSaving(button, onClick) {
  // If the box lost the focus, its word would disable the button halfway through the click.
  button.addEventListener("mousedown", (event) => fields.words.value && event.preventDefault());
  button.addEventListener("click", async (event) => {
    await reader.finishTyping();
    if (!$("result").inert) onClick(event);
  });
}

/**
 * The second half of a double click does nothing, and nor does any click until the file has come.
 * @param {HTMLElement} button
 * @param {() => string} name
 * @param {() => [path: string, more: object]} ask
 */
function offerDownload(button, name, ask) {
  const label = button.textContent;
  whenSaving(button, async ({ detail: clicks }) => {
    if (clicks > 1 || button.ariaDisabled) return;
    const { signal } = question;
    showProblem("");
    Object.assign(button, { ariaDisabled: true, textContent: "Making it…" });
    try {
      const [path, more] = ask();
      save(
        URL.createObjectURL(await download(path, { ...shown.request, ...more }, signal)),
        name(),
      );
    } catch (error) {
      if (!signal.aborted) question.report(/** @type {Failure} */ (error), button);
    }
    Object.assign(button, { ariaDisabled: null, textContent: label });
  });
}

const copies = () => (shown.path === "api/book" ? {} : { count: fields.count.value || 1 });
offerDownload(
  $("save-pdf"),
  () => `${fileName()}.pdf`,
  () => [`${shown.path}.pdf`, copies()],
);
offerDownload(
  $("save-svg"),
  () => `${fileName()}.zip`,
  () => ["api/puzzle.zip", copies()],
);
offerDownload(
  $("save-html"),
  () => `${fileName()}.html`,
  () => ["api/puzzle.html", copies()],
);
whenSaving($("copy-link"), async () => {
  const { href } = $("play-link");
  try {
    await navigator.clipboard.writeText(href);
    $("link-note").textContent = `Copied. ${IS_LOCAL ? ONLY_HERE : "It holds the whole puzzle."}`;
  } catch {
    prompt("Copy this link:", href);
  }
});
offerDownload(
  $("save-cover"),
  () => `${fileName()} cover.pdf`,
  () => ["api/cover.pdf", {}],
);

/** @param {File | null} file */
function takePicture(file) {
  coverFile = file;
  fields.cover.value = file?.name ?? "";
  if (file) keptFile("cover", file);
  else $("cover-picture").value = "";
  draw();
  question.changed();
}

$("cover-picture").addEventListener("change", () =>
  takePicture($("cover-picture").files?.[0] ?? null),
);
$("no-picture").addEventListener("click", () => takePicture(null));
offerLanguages(fields.language, languages);
offerThemes();
question.start();
