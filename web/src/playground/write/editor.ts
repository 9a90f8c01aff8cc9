import "./editor.css";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import { EditorView, highlightActiveLine, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { coalesced } from "../coalesced";
import type { Engine } from "../engine/engine";
import type { FileRange, Problem, Reading } from "../engine/jobs";
import { attempt } from "../notices";
import { isLibrary, isProof, isSource, type Project } from "../project";
import { type Ask, coloured, language } from "./language";
import { positionOf, spanOf } from "./places";

/** The text of the open file. Typing never waits for the engine: its replies come when they come. */
export class Editor {
  readonly view = new EditorView();
  /** Called with what reading the file has found, long before its check is done. */
  onRead = (_: Reading) => {};
  readonly refresh = coalesced(() => this.analyse());
  /** Those of the files that were open, so that each keeps its cursor and its history. */
  private readonly states = new Map<string, EditorState>();
  private path?: string;
  private text = "";

  constructor(
    private readonly project: Project,
    private readonly engine: Engine,
  ) {}

  /** Shows the project's text, if that has changed other than by typing. */
  follow(): void {
    const { path, text } = this.project;
    const known = this.states.get(path);
    if (path !== this.path) {
      if (this.path !== undefined) this.states.set(this.path, this.view.state);
      this.view.setState(known?.doc.toString() === text ? known : this.newState());
      [this.path, this.text] = [path, text];
    } else if (text !== this.text) {
      this.text = text;
      this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert: text }, userEvent: "reload" });
    }
  }

  mark(problems: Problem[]): void {
    const { state } = this.view;
    const each = problems.map(({ range, severity, message }) => ({
      ...spanOf(state.doc, range),
      severity: severity === "note" ? ("info" as const) : severity,
      message,
    }));
    this.view.dispatch(setDiagnostics(state, each));
  }

  /** Selects a range of the open file. */
  select(range: FileRange["range"]): void {
    const { from, to } = spanOf(this.view.state.doc, range);
    this.view.dispatch({
      selection: { anchor: from, head: to },
      effects: EditorView.scrollIntoView(from, { y: "center" }),
    });
  }

  append(text: string): void {
    const { doc, readOnly } = this.view.state;
    if (readOnly || !isSource(this.project.path)) throw new Error("Open a .ich file of your own to add to.");
    const insert = `${doc.line(doc.lines).length ? "\n" : ""}\n${text}`;
    this.view.dispatch({
      changes: { from: doc.length, insert },
      selection: { anchor: doc.length + insert.length },
      scrollIntoView: true,
    });
  }

  async format(): Promise<void> {
    const edits = await this.ask("format", {});
    if (edits === null) throw new Error("The file cannot be formatted while it has a syntax error.");
    const { doc, selection, readOnly } = this.view.state;
    if (!edits?.length || readOnly) return;
    const [line, changes] = [
      doc.lineAt(selection.main.head).number,
      edits.map(([range, insert]) => ({ ...spanOf(doc, range), insert })),
    ];
    this.view.dispatch({ changes });
    const after = this.view.state.doc;
    this.view.dispatch({ selection: { anchor: after.line(Math.min(line, after.lines)).from }, scrollIntoView: true });
  }

  /** Where the name under the cursor is declared. */
  definition(): Promise<FileRange | null | undefined> {
    const { doc, selection } = this.view.state;
    return this.ask("definition", { cursor: positionOf(doc, selection.main.head) });
  }

  private readonly ask: Ask = async (job, more) => {
    const [{ subject, path }, { doc }] = [this.project, this.view.state];
    if (isProof(path) || (job !== "problems" && !isSource(path))) return undefined;
    const reply = await this.engine.run(job, subject, more).catch(() => undefined);
    return doc === this.view.state.doc ? reply : undefined;
  };

  private async analyse(): Promise<void> {
    const { doc } = this.view.state;
    const highlights = await this.ask("highlights", {});
    if (doc !== this.view.state.doc) return;
    if (highlights) this.view.dispatch({ effects: coloured(doc, highlights) });
    const reading = await this.ask("problems", {});
    if (reading) this.onRead(reading);
  }

  private newState(): EditorState {
    const { path, text } = this.project;
    const format = () => Boolean(attempt(() => this.format()));
    const typed = EditorView.updateListener.of(({ docChanged, state, transactions }) => {
      if (!docChanged || transactions.some((it) => it.isUserEvent("reload"))) return;
      this.text = state.doc.toString();
      this.project.edit(this.text);
    });
    const extensions = [
      [lineNumbers(), lintGutter(), highlightActiveLine(), highlightSpecialChars(), history(), search()],
      [bracketMatching(), indentOnInput(), language(this.ask), typed],
      keymap.of([
        { key: "Shift-Alt-f", run: format },
        ...defaultKeymap,
        ...historyKeymap,
        ...searchKeymap,
        ...lintKeymap,
      ]),
      EditorState.readOnly.of(isLibrary(path) || isProof(path)),
      EditorView.contentAttributes.of({ "aria-label": "The text of the file" }),
    ];
    return EditorState.create({ doc: text, extensions });
  }
}
