// A form's controls for a job's options, made from what the server says of those.

import { html } from "./dom.js";

/** @param {Reply.Control} option */
export function controlFor(option) {
  const { name, label, help: title, type, usual } = option;
  if (type === "boolean") {
    const box = html("input", { type: "checkbox", name });
    box.defaultChecked = Boolean(option.default);
    return html("label", { class: "check", title }, box, label);
  }
  const input = option.choices.length
    ? menuFor(option)
    : html("input", { type, name, placeholder: usual ?? "", value: option.default ?? "" });
  return html("label", { class: "field", title }, `${label} `, input);
}

/** @param {Reply.Control} option */
function menuFor({ name, choices, usual, default: value }) {
  const hasItsDefault = choices.some(([each]) => each === (value ?? usual));
  const items = hasItsDefault ? choices : [["", usual], ...choices];
  const options = items.map(([each, title]) => {
    const isDefault = each === (value ?? usual);
    return new Option(String(title), String(each), isDefault, isDefault);
  });
  return html("select", { name }, ...options);
}

/**
 * What a request gives for an option, from the text in its control.
 * @param {Reply.Control} option
 * @param {string} text
 */
export function requestValue(option, text) {
  if (option.type === "boolean") return text === "on";
  if (!text.trim()) return option.default;
  return option.type === "number" ? Number(text) : text.trim();
}

/**
 * The menu starts at the browser's own language.
 * @param {HTMLSelectElement} select
 * @param {Reply.Menus["languages"]} languages
 */
export function offerLanguages(select, languages) {
  const preferred = navigator.languages.map((tag) => tag.split("-")[0].replace(/^n[on]$/, "nb"));
  const start = Object.hasOwn(languages, preferred[0]) ? preferred[0] : "";
  const names = [["", "Any"], ...Object.entries(languages).map(([code, { name }]) => [code, name])];
  select.append(
    ...names.map(([code, name]) => new Option(name, code, code === start, code === start)),
  );
}
