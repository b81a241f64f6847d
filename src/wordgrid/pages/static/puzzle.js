// The puzzle maker. The server draws the pages, so the preview is what gets printed.

import { controlFor, requestValue } from "./controls.js";
import { $, all, controlOf, fieldsOf, html, pageOptions, plural, present, save } from "./dom.js";
import { showProblem } from "./problem.js";
import { isTyping, Question } from "./question.js";
import { choiceButtons, offerLanguages, Reader, sentences } from "./reader.js";
import { download, post, upload } from "./server.js";

/** @typedef {Record<string, unknown> & {title?: string | null}} Order */
/** @typedef {{path: string, request: Order, reply: Reply.Sheets | Reply.Book}} Answer */

const form = $("question");
const { languages, forms } = pageOptions();
addControls();
const fields = fieldsOf(form);
const question = new Question(form, $("result"), ask, show);
const reader = new Reader(form, question);
const EXAMPLE_BOOK = `Planets,Night sky,Space travel
Mercury,Comet,Rocket
Venus,Eclipse,Orbit
Earth,Galaxy,Astronaut
Mars,Meteor,Launch
Jupiter,Nebula,Capsule
Saturn,Milky Way,Satellite
Uranus,Aurora,Gravity
Neptune,North Star,Countdown`;
/** @type {{path: string, request: Order, title: string}} */
let shown; // the request behind the preview, and where it went
/** @type {string | null} */
let coverPicture = null; // in base 64, since a link cannot hold it

function addControls() {
  const options = new Map([...forms.puzzle, ...forms.book].map((option) => [option.name, option]));
  /** @type {(job: "puzzle" | "book", name: string) => boolean} */
  const has = (job, name) => forms[job].some((option) => option.name === name);
  const controls = [...options.values()].map((option) => {
    const control = controlFor(option);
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
}

function showForm() {
  const [themes, clues] = [fields.make.value !== "sheet", fields.clues.checked];
  for (const part of all(document, "[data-for]"))
    part.hidden = !part.dataset.for?.includes(fields.make.value);
  reader.mode = { themes, clues };
  $("words-label").textContent = themes
    ? clues
      ? "Rows of theme, word and clue"
      : "A column, a row or a titled block for each theme"
    : clues
      ? "On each line a word, a dash and its clue; or two columns"
      : "Words or phrases, typed or pasted";
  fields.words.wrap = themes ? "off" : "soft";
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
  showForm();
  /** @type {Order} */
  const request = {
    ...Object.fromEntries(
      options.map((option) => [option.name, requestValue(option, values[option.name])]),
    ),
    clues: values.clues === "on",
    word_bank: values.word_bank === "on",
    language: language || null,
    avoid_text: avoid.trim() || null,
    seed: seed || 0,
    ...(make === "book"
      ? {
          subtitle: values.subtitle,
          author: values.author,
          trim: values.trim,
          paper: values.stock,
          front: values.front,
          copyright: values.copyright,
        }
      : { labels_text: values.labels.trim() || null, themes: make === "week" }),
    ...(make === "sheet" && {
      message: values.message.trim() || null,
      secret: values.secret.trim() ? [values.secret] : [],
    }),
  };
  Object.assign(request, await reader.show("lines", signal), { title: fields.title.value });
  const path = make === "book" ? "api/book" : "api/puzzle";
  if (make === "week") request.title ||= null;
  return {
    path,
    request,
    reply: await post(
      path,
      make === "book" ? { ...request, cover_picture: coverPicture } : request,
      signal,
    ),
  };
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

/** @param {string} text */
function typeWords(text) {
  fields.words.value = text;
  fields.words.dispatchEvent(
    new InputEvent("input", { bubbles: true, inputType: "insertFromPaste" }),
  );
}

// The example of one kind is no use to the other.
form.addEventListener("input", (event) => {
  const target = controlOf(event);
  showForm();
  const examples = [fields.words.defaultValue, EXAMPLE_BOOK];
  const [from, to] = target.value !== "sheet" ? examples : examples.toReversed();
  if (target.name === "make" && fields.words.value === from) {
    fields.words.value = to;
    reader.forget();
  }
  // Many sheets have their themes' titles.
  if (target.value === "week" && fields.title.value === fields.title.defaultValue)
    fields.title.value = "";
});
$("open").addEventListener("click", () => $("file").click());

/**
 * A workbook's other sheets stay within reach, as a row of buttons.
 * @param {File} file
 * @param {Values} [chosen]
 */
async function openFile(file, chosen = {}) {
  const themes = fields.make.value !== "sheet";
  /** @type {Reply.Choice[]} */
  let choices = [];
  try {
    const { text, note, sheets } = await upload(
      `api/table?${new URLSearchParams({ name: file.name, themes: String(themes), ...chosen })}`,
      file,
    );
    typeWords(text);
    $("understood").textContent = sentences(note && `of ${file.name}, ${note}`);
    if (sheets.length > 1)
      choices = [
        { option: "sheet", values: sheets },
        ...(themes ? [{ option: "layout", values: ["sheets"] }] : []),
      ];
  } catch (thrown) {
    const error = /** @type {Failure} */ (thrown);
    question.report({ ...error, message: error.message, field: null }, $("open"));
    choices = error.choice ? [error.choice] : [];
  }
  $("sheets").replaceChildren(
    ...choices.flatMap((each) => choiceButtons(each, chosen[each.option])),
  );
  $("sheets").onclick = (event) => {
    const { value, dataset } = controlOf(event);
    if (value) openFile(file, { [present(dataset.option)]: value });
  };
}

$("file").addEventListener("change", async (event) => {
  const target = controlOf(event);
  if (target.files?.length) await openFile(target.files[0]);
  target.value = "";
});
fields.words.addEventListener("input", (event) => {
  if (isTyping(event)) return;
  $("sheets").replaceChildren();
  $("understood").textContent = "";
});
$("shuffle").addEventListener("click", () => {
  fields.seed.value = String(Math.floor(Math.random() * 1e6));
  question.changed();
});

/**
 * The second half of a double click does nothing, and nor does any click until the file has come.
 * @param {HTMLElement} button
 * @param {() => string} name
 * @param {() => [path: string, more: object]} ask
 */
function offerDownload(button, name, ask) {
  const label = button.textContent;
  button.addEventListener("click", async ({ detail: clicks }) => {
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
  $("save-cover"),
  () => `${fileName()} cover.pdf`,
  () => ["api/cover.pdf", { cover_picture: coverPicture }],
);

/** @param {string | null} data */
function takePicture(data) {
  [coverPicture, $("no-picture").hidden] = [data, !data];
  if (!data) $("cover-picture").value = "";
  question.refresh();
}

$("cover-picture").addEventListener("change", () => {
  const file = $("cover-picture").files?.[0];
  if (!file) return takePicture(null);
  return Object.assign(new FileReader(), {
    onload: (/** @type {ProgressEvent<FileReader>} */ { target }) =>
      takePicture(String(target?.result).split(",")[1]),
  }).readAsDataURL(file);
});
$("no-picture").addEventListener("click", () => takePicture(null));
offerLanguages(fields.language, languages);
question.start();
