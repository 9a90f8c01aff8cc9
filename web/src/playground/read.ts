import { button, type Child, fill, make, raised } from "../dom";
import { type Entry, ledger } from "../ledger/ledger";
import type { Verdict } from "../ledger/verdict";
import type { PageData } from "../page/data";
import { type Line, mainLine } from "../page/line";
import { Player } from "../page/player";
import { readScene } from "../page/scene";
import { capital } from "../words";
import type { Checker } from "./checker";
import { faint } from "./controls";
import { wordsOf } from "./engine/engine";
import type { Location, Verification } from "./engine/jobs";
import { attempt } from "./notices";
import type { Project } from "./project";
import type { Mode, Stage } from "./stage";

interface Page {
  data: PageData;
  line: Line;
  player: Player;
}

const hasOpenTurns = (verdicts: Verdict[]) => verdicts.some((it) => it.verdict === "conditional");

function verification({ verified, rules, theorems, reason }: Verification): HTMLElement {
  if (!verified) return make("p", {}, `The kernel does not accept this proof: ${reason}.`);
  const statements = theorems.map((text) => make("pre", {}, ...raised(text)));
  return make("div", {}, make("p", {}, `The kernel has checked this, under the rules of ${rules}:`), ...statements);
}

/** The ledger of the file, and the line of the position to step through. */
export class ReadMode implements Mode {
  readonly element: HTMLElement;
  private readonly account = make("div");
  private readonly playing = make("div");
  private readonly doc = make("div");
  /** For the position on the board. It is asked for only when the tab is open. */
  private page?: Promise<Page>;
  private player?: Player;
  private explained?: Promise<void>;

  constructor(
    private readonly project: Project,
    private readonly checker: Checker,
    private readonly stage: Stage,
    private readonly showSource: (place: Location) => void,
  ) {
    this.element = make("div", { className: "read" }, make("div", { className: "scroll" }, this.account, this.doc));
    this.element.append(this.playing);
  }

  /** Call it when the check has changed. */
  reset(): void {
    this.explained = undefined;
    fill(this.account, ...this.describe());
    this.refresh();
  }

  /** Call it when the position has changed. */
  refresh(): void {
    this.leave();
    this.page = this.player = undefined;
    fill(this.playing);
    fill(this.doc);
    if (this.stage.mode === this) this.paint();
  }

  paint(): void {
    this.stage.show();
    if (!this.checker.findings || this.checker.errors) return;
    this.explained ??= attempt(() => this.explain());
    if (!this.stage.data) return;
    const page = this.load();
    const isWanted = () => this.page === page && this.stage.mode === this;
    page.then(
      (loaded) => isWanted() && this.adopt(loaded),
      (error) => isWanted() && fill(this.playing, faint(wordsOf(error))),
    );
  }

  leave(): void {
    this.player?.pause();
  }

  press(key: string): void {
    new Map(Object.entries(this.player?.keys ?? {})).get(key.toLowerCase())?.click();
  }

  private describe(): Child[] {
    const { findings, verdicts, verification: verified, trouble, errors } = this.checker;
    if (verified) return [verification(verified)];
    if (!findings) return [faint(trouble ?? "The verdict will be here when the check is done.")];
    if (!errors)
      return [hasOpenTurns(verdicts) && faint("More is being listed of what is not covered…"), this.ledger(verdicts)];
    return findings.report.diagnostics.map((it) => {
      const place = it.file !== null && button(`${it.file}:${it.line}`, "Show the text", () => this.showSource(it));
      return make("p", { className: "fault" }, place, ` ${capital(it.severity)}: ${it.message}`);
    });
  }

  private ledger(verdicts: Verdict[]): HTMLElement {
    return ledger(verdicts, (entry) => () => attempt(() => this.showEntry(entry)));
  }

  private async explain(): Promise<void> {
    if (hasOpenTurns(this.checker.verdicts)) fill(this.account, this.ledger(await this.checker.explain()));
  }

  private load(): Promise<Page> {
    const window = this.stage.unfoldedWindow;
    const subject = { ...this.project.shown, position: this.project.position ?? this.stage.data?.name };
    this.page ??= this.checker.run("page", { window }, subject).then((data) => {
      const line = mainLine(data);
      return { data, line, player: new Player(this.stage.board, line) };
    });
    return this.page;
  }

  private adopt({ data, player }: Page): void {
    if (player !== this.player) {
      fill(this.playing, player.element);
      fill(this.doc, data.doc && make("h2", {}, "The author's description"), data.doc && make("p", {}, data.doc));
    }
    this.player = player;
    player.repaint();
  }

  private async showEntry(entry: Entry): Promise<void> {
    const { position } = this.checker.verdicts[entry.verdict];
    const { name, positions = [] } = this.stage.data ?? {};
    if (position !== undefined && position !== name && positions.includes(position)) await this.stage.pick(position);
    const { data, line, player } = await this.load();
    const scene = data.scenes[entry.verdict][entry.list][entry.at];
    if (!scene) throw new Error("No play that was tried comes to this point, so there is no board to show.");
    player.showScene(readScene(data, line, entry, scene));
    this.stage.board.element.scrollIntoView({ block: "nearest" });
  }
}
