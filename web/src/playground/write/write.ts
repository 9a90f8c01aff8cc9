import type { Square } from "../../board/square";
import { button, fill, make } from "../../dom";
import { capital } from "../../words";
import { row } from "../controls";
import type { FileRange, Problem } from "../engine/jobs";
import { attempt } from "../notices";
import { isLibrary, type Project } from "../project";
import type { Mode, Stage } from "../stage";
import { Drawing } from "./drawing";
import type { Editor } from "./editor";

/** The problems that are listed under the text. */
const LISTED = 50;

/** The editor, beside a board whose pieces lead to their lines. */
export class WriteMode implements Mode {
  readonly element: HTMLElement;
  private readonly drawing: Drawing;
  private readonly drawer = button("Draw", "Draw a gadget on the board", () => this.draw(!this.isDrawing));
  private readonly back = button("", "", () => {});
  private readonly text = make("div", { className: "text" });
  private readonly problems = make("ul", { className: "problems", ariaLabel: "Problems" });
  /** The line that placed a piece, if that is in another file. */
  private readonly elsewhere = make("div", { className: "elsewhere", hidden: true });

  constructor(
    private readonly project: Project,
    private readonly editor: Editor,
    private readonly stage: Stage,
  ) {
    this.drawing = new Drawing(stage, (text) =>
      attempt(() => {
        this.draw(false);
        editor.append(text);
      }),
    );
    const define = () => attempt(() => this.define());
    const tools = row(
      button("Format", "Lay the text out (Shift+Alt+F)", () => attempt(() => editor.format())),
      button("Definition", "Go to where the name under the cursor is declared (F12)", define),
      this.drawer,
      this.back,
    );
    this.text.append(editor.view.dom);
    this.text.onkeydown = (event) => {
      if (event.key !== "F12") return;
      event.preventDefault();
      define();
    };
    const parts = [tools, this.text, this.drawing.element, this.elsewhere, this.problems];
    this.element = make("div", { className: "write" }, ...parts);
    this.reset();
  }

  private get isDrawing(): boolean {
    return !this.drawing.element.hidden;
  }

  /** For another file. */
  reset(): void {
    this.elsewhere.hidden = this.back.hidden = true;
    this.list([]);
  }

  paint(): void {
    if (this.isDrawing) this.drawing.paint();
    else this.stage.show();
  }

  click(square: Square): void {
    if (this.isDrawing) this.drawing.click(square);
    else attempt(() => this.showOrigin(square));
  }

  list(problems: Problem[]): void {
    this.editor.mark(problems);
    const items = problems
      .filter((it) => it.severity !== "note")
      .slice(0, LISTED)
      .map(({ range, severity, message }) => {
        const place = button(`Line ${range.start.line + 1}`, "Show the text", () => this.editor.select(range));
        return make("li", { className: severity }, place, make("pre", {}, capital(message)));
      });
    fill(this.problems, ...items);
  }

  /** Selects a range, in whichever file. */
  async goTo({ file, range }: FileRange): Promise<void> {
    const { path } = this.project;
    this.draw(false);
    if (file !== path) {
      await this.project.open(file);
      const onclick = () => attempt(() => this.project.open(path));
      Object.assign(this.back, { hidden: false, textContent: `Back to ${path.replace(/^.*\//, "")}`, onclick });
    }
    this.editor.select(range);
    this.editor.view.focus();
  }

  private draw(isOn: boolean): void {
    [this.drawing.element.hidden, this.text.hidden, this.drawer.ariaPressed] = [!isOn, isOn, `${isOn}`];
    this.elsewhere.hidden = true;
    this.paint();
  }

  private async define(): Promise<void> {
    const place = await this.editor.definition();
    if (!place) throw new Error("There is no declared name under the cursor.");
    await this.goTo(place);
  }

  /** A module is only quoted, so that the position stays on the board. */
  private async showOrigin(square: Square): Promise<void> {
    const { position, data } = this.stage.scenery ?? {};
    const origin = data?.origins[position?.at(square)?.number ?? -1];
    this.elsewhere.hidden = true;
    if (!origin) return;
    const { file, range } = origin;
    if (file === this.project.path) return this.editor.select(range);
    const [lines, { start, end }] = [(await this.project.read(file)).split(/\r\n?|\n/), range];
    const [line, last] = [lines[start.line] ?? "", end.line === start.line ? end.column : undefined];
    const excerpt = make(
      "pre",
      {},
      [...lines.slice(Math.max(0, start.line - 2), start.line), line.slice(0, start.column)].join("\n"),
      make("mark", {}, line.slice(start.column, last)),
      [last === undefined ? "" : line.slice(last), ...lines.slice(start.line + 1, start.line + 3)].join("\n"),
    );
    const open = button(isLibrary(file) ? "Read it" : "Open it", `Open ${file}`, () =>
      attempt(() => this.goTo(origin)),
    );
    fill(this.elsewhere, row(make("p", {}, `Placed at ${file}:${start.line + 1}`), open), excerpt);
    this.elsewhere.hidden = false;
  }
}
