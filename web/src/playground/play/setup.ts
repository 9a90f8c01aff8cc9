import { fill, make } from "../../dom";
import { readInteger } from "../../page/destination";
import { capital } from "../../words";
import type { Checker } from "../checker";
import { field, labelled, options, row } from "../controls";
import type { Reading } from "../engine/jobs";
import type { Project } from "../project";
import { type Stage, sceneryOf } from "../stage";
import { Game, type Side } from "./game";
import { Node } from "./variations";

/** What is played against, and by which side. */
export class Setup {
  readonly element: HTMLElement;
  /** The file's claims, once it has been read. */
  claims?: Reading["claims"];
  /** The number of one of them. With none, play is free. */
  claim?: number;
  /** Called when the game must start again, and when the user changes sides. */
  onChange = () => {};
  onSide = (_: Side) => {};
  private readonly picker = make("select", { onchange: () => this.pick() });
  private readonly side = make("select", { onchange: () => this.changeSide() });
  private readonly number = field({ value: "3", size: 4, onchange: () => this.onChange() });
  private readonly numberField = labelled("Black's number", this.number);
  private hasLowerBound = false;

  constructor(
    private readonly project: Project,
    private readonly checker: Checker,
    private readonly stage: Stage,
  ) {
    Object.assign(this.numberField, {
      hidden: true,
      title: "What Black takes where the proof lets him pick any number",
    });
    this.element = row(labelled("Against", this.picker), labelled("You play", this.side), this.numberField);
  }

  /** For another file. A number past the last claim means the last. */
  reset(claim?: number): void {
    [this.claims, this.claim] = [undefined, claim];
    fill(this.side);
  }

  /** Takes a claim about the position that the user has put on the board. */
  followStage(): void {
    const [positions, wanted] = [this.claims?.map((it) => it.position), this.project.position];
    if (!positions || positions[this.claim ?? -1] === wanted) return;
    const found = positions.lastIndexOf(wanted ?? "");
    this.claim = found < 0 ? undefined : found;
  }

  async start(): Promise<Game> {
    const { claims = [], project, checker, stage } = this;
    if (this.claim !== undefined) this.claim = claims.length ? Math.min(this.claim, claims.length - 1) : undefined;
    const each = claims.map(({ heading }, at): [string, string] => [`${at}`, heading.replace(/^claim\s+/, "")]);
    options(this.picker, [...each, ["", "Nothing: free play"]], `${this.claim ?? ""}`);

    const { position, set } = project;
    const setting = { claim: this.claim, position, set, number: `${readInteger(this.number.value)}` };
    const data = await checker.run("start", { game: setting });
    const analysis = await checker.run("play", { game: setting, moves: [] });
    await stage.refresh();
    const own = data ? sceneryOf(data) : stage.scenery;
    if (!own) throw new Error("There is no position to play on.");
    const game = new Game(checker, setting, () => (data ? own : (stage.scenery ?? own)), new Node(analysis));

    const [white, black] = own.data.colours.map(capital);
    const sides = Object.entries({ black, white, both: "Both sides" });
    options(this.side, sides, this.side.value || (analysis.lower && !analysis.upper ? "white" : "black"));
    this.hasLowerBound = analysis.lower !== null;
    game.side = this.readSide();
    return game;
  }

  private readSide(): Side {
    this.numberField.hidden = !this.hasLowerBound || this.side.value !== "white";
    return this.side.value as Side;
  }

  private changeSide(): void {
    this.onSide(this.readSide());
  }

  private pick(): void {
    this.claim = this.picker.value ? Number(this.picker.value) : undefined;
    fill(this.side);
    const name = this.claims?.[this.claim ?? -1]?.position;
    if (name !== undefined && this.stage.data?.positions.includes(name)) this.stage.pick(name);
    else this.onChange();
  }
}
