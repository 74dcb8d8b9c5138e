// CodeMirror, with an undo history and marked lines for each file.

import { indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { HighlightStyle, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { Annotation, EditorState, Prec } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { basicSetup } from "codemirror";
import { element, make } from "./site";
import * as work from "./work";

export interface Place {
  file: string;
  first: number;
  last: number;
}

const fromStore = Annotation.define<boolean>();
const colours = HighlightStyle.define([
  { tag: tags.keyword, class: "keyword" },
  { tag: tags.string, class: "string" },
  { tag: tags.comment, class: "comment" },
  { tag: [tags.number, tags.bool, tags.null], class: "number" },
  { tag: [tags.definition(tags.variableName), tags.definition(tags.className)], class: "name" },
]);

export class Editor {
  private readonly view = new EditorView({ parent: element("editor") });
  private readonly chooser = element<HTMLSelectElement>("file");
  private readonly states = new Map<string, EditorState>();
  private path = "";

  constructor(private readonly onEdit: () => void) {
    this.chooser.onchange = () => this.open(this.chooser.value);
    // Another tab may have edited a file. One that was asleep hears of it only when it comes back.
    for (const event of ["storage", "focus", "pageshow"]) addEventListener(event, () => this.refresh());
  }

  open(path: string, line?: number): void {
    if (!work.paths().includes(path)) return;
    if (path !== this.path) {
      this.states.set(this.path, this.view.state);
      this.view.setState(this.stateOf(path));
      this.path = path;
      this.refresh();
    }
    const { doc } = this.view.state;
    const hole = doc.toString().indexOf('raise NotImplementedError("not written');
    const anchor = line ? doc.line(Math.min(line, doc.lines)).from : Math.max(hole, 0);
    this.view.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: "center" }),
    });
  }

  focus(): void {
    this.view.focus();
  }

  /** Show the files as they are stored. */
  refresh(): void {
    const paths = work.paths().filter((path) => !path.endsWith("__init__.py"));
    if (paths.length !== this.chooser.length) {
      this.chooser.replaceChildren(...paths.map((path) => make("option", {}, path)));
    }
    this.chooser.value = this.path;
    const { text } = work.written(this.path);
    const { doc } = this.view.state;
    if (!doc.eq(this.view.state.toText(text))) {
      this.view.dispatch({
        changes: { from: 0, to: doc.length, insert: text },
        annotations: fromStore.of(true),
      });
    }
    this.onEdit();
  }

  /** Mark these lines, and no others. */
  mark(faults: [Place, string][]): void {
    for (const path of work.paths()) {
      const kept = this.stateOf(path);
      const state = kept.doc.eq(kept.toText(work.written(path).text)) ? kept : this.newState(path);
      const line = (number: number) => state.doc.line(Math.max(1, Math.min(number, state.doc.lines)));
      const marks = faults
        .filter(([place]) => place.file === path)
        .map(([{ first, last }, message]): Diagnostic => {
          const from = line(first).from + line(first).text.search(/\S|$/);
          return { from, to: line(last).to, severity: "error", message };
        });
      if (path === this.path) this.view.dispatch(setDiagnostics(state, marks));
      else this.states.set(path, state.update(setDiagnostics(state, marks)).state);
    }
  }

  private stateOf(path: string): EditorState {
    return path === this.path ? this.view.state : (this.states.get(path) ?? this.newState(path));
  }

  private newState(path: string): EditorState {
    const save = EditorView.updateListener.of((update) => {
      if (update.transactions.some((each) => each.docChanged && !each.annotation(fromStore))) {
        work.write(path, update.state.doc.toString());
        this.onEdit();
      }
    });
    return EditorState.create({
      doc: work.written(path).text,
      extensions: [
        Prec.high(keymap.of([{ key: "Mod-Enter", run: () => true }, indentWithTab])), // the page grades on it
        basicSetup,
        python(),
        indentUnit.of("    "),
        syntaxHighlighting(colours),
        lintGutter(),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": `${path}. Press Escape and then Tab to leave it.` }),
        save,
      ],
    });
  }
}
