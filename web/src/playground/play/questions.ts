import type { Arrow } from "../../board/arrows";
import { legsOf } from "../../board/changes";
import { grown } from "../../board/square";
import { button, fill, make } from "../../dom";
import { capital } from "../../words";
import { faint, field, form, labelled, options, row } from "../controls";
import { type Engine, wordsOf } from "../engine/engine";
import type { BoardData, Question } from "../engine/jobs";
import { pathOf, readSquare, spelt } from "./notation";

const SECONDS = 20;

export interface Asked {
  /** The position on the board, as JSON. */
  position(): Promise<string>;
  showArrows(arrows: Arrow[]): void;
}

/** `solve`, `reach` and `fight`, about the position on the board. */
export class Questions {
  readonly element: HTMLDetailsElement;
  private readonly side = make("select");
  private readonly depth = field({ type: "number", min: "0", max: "10000", value: "3", required: true });
  private readonly from = field({ size: 7, placeholder: "x, y", required: true });
  private readonly to = field({ size: 7, placeholder: "x, y", required: true });
  private readonly window = field({ size: 14, placeholder: "x, y : x, y", required: true });
  private readonly prey = field({ size: 7, placeholder: "mate" });
  private readonly output = make("div", { className: "answer", role: "status" });
  private dimensions = 2;
  private round = 0;

  constructor(
    private readonly engine: Engine,
    private readonly asked: Asked,
  ) {
    const square = (text: string) => spelt(readSquare(text), this.dimensions);
    const forWhite = () => this.side.selectedIndex === 0;
    const solve = (): Question => ({
      question: "solve",
      for_white: forWhite(),
      depth: this.depth.valueAsNumber,
      seconds: SECONDS,
    });
    const reach = (): Question => ({ question: "reach", from: square(this.from.value), to: square(this.to.value) });
    const fight = (): Question => ({
      question: "fight",
      for_white: forWhite(),
      window: this.window.value.split(":").map(square).join(":"),
      capture: this.prey.value.trim() ? square(this.prey.value) : undefined,
    });
    const part = (name: string, question: () => Question, words: string, ...fields: HTMLElement[]) => [
      faint(words),
      form(() => this.ask(question), ...fields, make("button", {}, name)),
    ];
    this.element = make(
      "details",
      { className: "questions" },
      make("summary", {}, "Ask about this position"),
      row(labelled("Attacker", this.side)),
      ...part("Solve", solve, "Can the attacker force mate?", labelled("Moves", this.depth)),
      ...part(
        "Reach",
        reach,
        "Can a piece get there, while all else stands still?",
        labelled("From", this.from),
        labelled("To", this.to),
      ),
      ...part(
        "Fight",
        fight,
        "Can the attacker win inside a window, where either side may pass?",
        labelled("Window", this.window),
        labelled("Take", this.prey),
      ),
      this.output,
    );
  }

  setGame({ colours, dimensions }: BoardData): void {
    this.dimensions = dimensions;
    options(
      this.side,
      colours.map((it) => [it, capital(it)]),
      this.side.value,
    );
  }

  /** For another position. The questions start from the square of the last move. */
  reset(last?: string): void {
    this.stop();
    const square = pathOf(last ?? "").at(-1);
    if (!square) return;
    const { low, high } = grown({ low: square, high: square }, 3n);
    this.from.value = spelt(square, this.dimensions);
    this.window.value = [low, high].map((corner) => spelt(corner, this.dimensions)).join(" : ");
  }

  private stop(): void {
    this.round++;
    this.engine.cancel();
    fill(this.output);
  }

  private async ask(read: () => Question): Promise<void> {
    this.stop();
    const round = this.round;
    fill(
      this.output,
      row(
        "Working…",
        button("Stop", "Give this question up", () => this.stop()),
      ),
    );
    try {
      const [question, path] = [read(), "position.json"];
      const files = { [path]: await this.asked.position() };
      if (round !== this.round) return;
      const { text, moves } = await this.engine.run("ask", { files, path }, question);
      fill(this.output, make("pre", {}, text));
      const shown = question.question === "reach" ? moves : moves.slice(0, 1);
      this.asked.showArrows(
        shown.flatMap((move) => legsOf({ path: pathOf(move) }).map((leg) => ({ ...leg, colour: "green" }))),
      );
    } catch (error) {
      if (round === this.round) fill(this.output, make("pre", { className: "fault" }, capital(wordsOf(error))));
    }
    this.output.scrollIntoView({ block: "nearest" });
  }
}
