// A learner's code and progress. They stay in the browser, and can be saved as the folder that
// `wordgrid practice watch` takes. `make app` bundles this with its library for ZIP files.

import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { stored } from "./storage.js";

const RECORD = "progress.json";
const VERSION = "wordgrid practice";
const LARGEST_FILE = 1_000_000; // bytes

/** @param {string} file */
const keyOf = (file) => `wordgrid practice ${file}`;

/** @returns {Bench.Record} */
export const progress = () =>
  stored("localStorage", keyOf(RECORD)) ?? { [VERSION]: 1, passed: [], hints: {} };

/**
 * It is read anew each time, since another tab may have changed it.
 * @param {(record: Bench.Record) => void} change
 */
export function changeProgress(change) {
  const record = progress();
  change(record);
  stored("localStorage", keyOf(RECORD), record);
}

/**
 * @param {Bench.Task} task
 * @returns {string}
 */
export const codeOf = (task) => stored("localStorage", keyOf(task.file)) ?? task.starter;

/**
 * Says whether the browser did keep it.
 * @param {Bench.Task} task
 * @param {string} code
 */
export const keep = (task, code) => stored("localStorage", keyOf(task.file), code) !== null;

/** @param {string} key */
export const isOfTheWork = (key) => key.startsWith(keyOf(""));

/**
 * @param {Bench.Task[]} tasks
 * @param {(task: Bench.Task) => string} textOf
 */
export function zipped(tasks, textOf) {
  const files = Object.fromEntries(tasks.map((task) => [task.file, strToU8(textOf(task))]));
  files[RECORD] = strToU8(JSON.stringify(progress(), null, 1));
  return new Blob([/** @type {Uint8Array<ArrayBuffer>} */ (zipSync(files))]);
}

/**
 * The code in a ZIP file that is not the same as the browser's, and its record of progress.
 * @param {Uint8Array} zip
 * @param {Bench.Task[]} tasks
 */
export function unzipped(zip, tasks) {
  const nameOf = (/** @type {string} */ path) => path.replace(/.*\//, "");
  const names = new Set([RECORD, ...tasks.map(({ file }) => file)]);
  const entries = unzipSync(zip, {
    filter: ({ name, originalSize }) => names.has(nameOf(name)) && originalSize <= LARGEST_FILE,
  });
  const texts = new Map(
    Object.entries(entries).map(([path, data]) => [nameOf(path), strFromU8(data)]),
  );
  if (!texts.size) throw new Error("There are no tasks in this ZIP file.");
  const changes = tasks
    .map((task) => ({ task, code: texts.get(task.file)?.replaceAll("\r\n", "\n") ?? task.starter }))
    .filter(({ task, code }) => code !== task.starter && code !== codeOf(task));
  /** @type {Partial<Bench.Record>} */
  const record = JSON.parse(texts.get(RECORD) ?? "{}");
  return { changes, passed: [...(record.passed ?? [])].map(String), hints: record.hints };
}
