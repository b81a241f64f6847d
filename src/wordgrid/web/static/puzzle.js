// The puzzle maker. The server draws the pages, so the preview is what gets printed.

import { $, html, plural, save } from "./dom.js";
import { showProblem } from "./problem.js";
import { Question } from "./question.js";
import { Reader, offerLanguages } from "./reader.js";
import { download, post, serverOptions } from "./server.js";

const form = $("question");
const { languages } = serverOptions();
const question = new Question(form, $("result"), ask, show);
const reader = new Reader(form, question);
let shown; // the request behind the preview

async function ask({ words, count, avoid, size, seed, labels, ...others }, signal) {
  const switches = ["bends", "large_print", "lower_case", "fold_accents"];
  const request = {
    ...others,
    ...Object.fromEntries(switches.map((name) => [name, others[name] === "on"])),
    avoid_text: avoid.trim() || null,
    size: size.trim() || null,
    seed: seed || 0,
    labels: labels.trim() ? labels.split(",") : null,
  };
  $("difficulty").disabled = request.bends;
  form.elements.labels.placeholder = languages[others.language || "en"].labels;
  Object.assign(request, await reader.show("lines", signal));
  return { request, puzzle: await post("api/puzzle", request, signal) };
}

function show({ request, puzzle: { board, words, pages } }) {
  shown = request;
  for (const image of $("pages").children) URL.revokeObjectURL(image.src);
  $("pages").replaceChildren(...pages.map((page, at) => {
    const src = URL.createObjectURL(new Blob([page], { type: "image/svg+xml" }));
    return html("img", { src, alt: at === pages.length - 1 ? "The answer key" : `Page ${at + 1} of the puzzle` });
  }));
  $("summary").textContent = `✓ ${plural(words.length, "word")} in ${board.length}×${board[0].length}, each there just once.`;
}

$("shuffle").addEventListener("click", () => {
  form.elements.seed.value = Math.floor(Math.random() * 1e6);
  question.changed();
});
$("save-svg").addEventListener("click", () => {
  [...$("pages").children].forEach(({ src }, at) => save(src, `word-search-page-${at + 1}.svg`));
});
$("save-pdf").addEventListener("click", async () => {
  const { signal } = question;
  showProblem("");
  try {
    const pdf = await download("api/puzzle.pdf", { ...shown, count: form.elements.count.value || 1 }, signal);
    save(URL.createObjectURL(pdf), "word-search.pdf");
  } catch (error) {
    if (!signal.aborted) question.report(error, $("save-pdf"));
  }
});
offerLanguages(form.elements.language, languages);
question.start();
