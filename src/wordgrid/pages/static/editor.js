// The workbench's editor. `make app` bundles this with CodeMirror.

import { indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorState, Prec, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { basicSetup } from "codemirror";

/** @type {import("@codemirror/state").StateEffectType<import("@codemirror/view").DecorationSet>} */
const marking = StateEffect.define();

// A proof is about the code as it was run, so any edit takes the marks away.
const marks = StateField.define({
  create: () => Decoration.none,
  update: (old, change) =>
    change.effects.find((effect) => effect.is(marking))?.value ??
    (change.docChanged ? Decoration.none : old),
  provide: (field) => EditorView.decorations.from(field),
});

export class Editor {
  #view;
  #extensions;

  /**
   * @param {HTMLElement} parent
   * @param {{onEdit: () => void, onRun: () => void}} listeners
   */
  constructor(parent, { onEdit, onRun }) {
    const run = () => {
      onRun();
      return true;
    };
    this.#extensions = [
      basicSetup,
      python(),
      indentUnit.of("    "),
      syntaxHighlighting(classHighlighter),
      Prec.highest(keymap.of([{ key: "Mod-Enter", run }])),
      keymap.of([indentWithTab]),
      marks,
      EditorView.contentAttributes.of({ "aria-label": "Your code" }),
      EditorView.updateListener.of((update) => update.docChanged && onEdit()),
    ];
    this.#view = new EditorView({ parent });
  }

  get text() {
    return this.#view.state.doc.toString();
  }

  /**
   * Opens another file, with no history.
   * @param {string} text
   */
  open(text) {
    this.#view.setState(EditorState.create({ doc: text, extensions: this.#extensions }));
    const unwritten = this.text.indexOf("# Your solution goes here.");
    this.#reveal(Math.max(unwritten, 0));
  }

  /**
   * Unlike `open`, this can be undone.
   * @param {string} text
   */
  replace(text) {
    this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert: text } });
  }

  /** @param {{line: number, look: string}[]} lines */
  mark(lines) {
    const { doc } = this.#view.state;
    const ranges = lines
      .filter(({ line }) => line >= 1 && line <= doc.lines)
      .map(({ line, look }) => Decoration.line({ class: look }).range(doc.line(line).from));
    this.#view.dispatch({ effects: marking.of(Decoration.set(ranges, true)) });
    if (ranges.length) this.#reveal(ranges[ranges.length - 1].from);
  }

  /**
   * This scrolls the editor alone, and leaves the page where it is.
   * @param {number} position
   */
  #reveal(position) {
    const view = this.#view;
    view.requestMeasure({
      read: () => view.lineBlockAt(position).top - view.scrollDOM.clientHeight / 3,
      write: (top) => view.scrollDOM.scrollTo({ top, left: 0 }),
    });
  }
}
