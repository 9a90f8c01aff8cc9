import type { Arrow } from "../../board/arrows";
import type { Picture } from "../../board/board";
import { Changes, legsOf } from "../../board/changes";
import { type Square, toSquare } from "../../board/square";
import { readMove } from "../../page/line";
import type { Checker } from "../checker";
import type { GameSetting, Targets } from "../engine/jobs";
import type { Scenery } from "../stage";
import { spelt } from "./notation";
import { Node } from "./variations";

export type Side = "white" | "black" | "both";

/** A game and its variations. The engine judges each move, and follows the proofs and the line. */
export class Game {
  /** The user's. */
  side: Side = "both";
  /** A piece that has been picked up: its square, those on which its jump has landed, and where it can go. */
  hand?: Targets & { path: Square[] };

  constructor(
    private readonly checker: Checker,
    private readonly setting: GameSetting,
    /** A matrix is unfolded as the view moves, so its start is asked for each time. */
    readonly start: () => Scenery,
    public node: Node,
  ) {}

  get marks(): Partial<Picture> {
    const [{ last }, path = []] = [this.node.analysis, this.hand?.path];
    const arrows = last ? legsOf(readMove(last)).map((leg): Arrow => ({ ...leg, colour: "red" })) : [];
    const rays = this.hand?.rays.map(({ step, length }) => ({
      from: path[path.length - 1],
      step: toSquare(step),
      length: length === null ? undefined : BigInt(length),
    }));
    return { changes: this.changes, highlights: path, arrows, rays, isPlain: true };
  }

  /** Whether the side to move has a piece there. */
  hasMover(square: Square): boolean {
    const home = this.changes.home(square);
    return Boolean(home && this.start().position.at(home)?.piece.startsWith(`${this.node.analysis.turn} `));
  }

  /** Picks a piece up, moves it, or puts it back. */
  async touch(square: Square, keepsHold: boolean): Promise<void> {
    const [path = [], isHere] = [this.hand?.path, (other?: Square) => other?.join() === square.join()];
    if (isHere(path.at(-1))) {
      if (this.hand?.is_move) await this.finishJump();
      else if (!keepsHold) this.hand = undefined;
    } else if (this.hasMover(square) && !isHere(path[0])) await this.pickUp([square]);
    else if (path.length) await this.moveTo(square);
  }

  /** With a piece in hand, the square that it goes to is enough. A promotion is such as `=N`. */
  async enter(path: Square[], promotion: string): Promise<void> {
    if (path.length > 1) await this.play(this.spell(path).join(">") + promotion);
    else if (this.hand) await this.moveTo(path[0], promotion);
    else throw new Error("Write both squares, as in 5, 6 > 5, 8, or pick a piece up first.");
  }

  finishJump(isEndless = false): Promise<void> {
    return this.play([...this.spell(this.hand?.path ?? []), ...(isEndless ? ["..."] : [])].join(">"));
  }

  /** Makes a move, and then the page's answer. It throws the referee's reason if the move is illegal. */
  async play(move?: string): Promise<void> {
    if (move) await this.add(move);
    if (!this.isUsers(this.node) && this.node.answer) await this.add(this.node.answer);
  }

  async add(move: string): Promise<void> {
    const { node, played } = this;
    const known = node.children.find((it) => it.move === move);
    const asked = () => this.checker.run("play", { ...played, moves: [...played.moves, move] });
    this.goTo(known ?? new Node(await asked(), move, node));
  }

  goTo(node: Node): void {
    for (const it of node.path) it.parent?.visit(it);
    [this.node, this.hand] = [node, undefined];
  }

  /** One step back or on, and another if that ends where the page would move. */
  step(next: (node: Node) => Node | undefined): void {
    const node = next(this.node) ?? this.node;
    this.goTo(this.isUsers(node) || !node.answer ? node : (next(node) ?? node));
  }

  /** Takes the user's last move back, and forgets it and all that followed it. */
  prune(): void {
    this.step((it) => it.parent);
    this.node.children.shift();
  }

  /** The position now, as JSON. */
  position(): Promise<string> {
    return this.checker.run("position", this.played);
  }

  private get played(): { game: GameSetting; moves: string[] } {
    return { game: this.setting, moves: this.node.moves };
  }

  private get changes(): Changes {
    const changes = new Changes();
    for (const { analysis } of this.node.path) if (analysis.last) changes.play(readMove(analysis.last));
    return changes;
  }

  private isUsers({ analysis }: Node): boolean {
    return this.side !== (analysis.is_white ? "black" : "white");
  }

  private spell(path: Square[]): string[] {
    return path.map((square) => spelt(square, this.start().position.dimensions));
  }

  private async pickUp(path: Square[]): Promise<void> {
    const [from, ...landings] = this.spell(path);
    this.hand = { path, ...(await this.checker.run("targets", { ...this.played, from, landings })) };
  }

  /** A jump stays in hand for as long as it can go on. */
  private async moveTo(square: Square, promotion = ""): Promise<void> {
    const [path, { has_jumps }] = [[...(this.hand?.path ?? []), square], this.start().data];
    if (has_jumps) await this.pickUp(path);
    if (!has_jumps || !this.hand?.rays.length) await this.play(this.spell(path).join(">") + promotion);
  }
}
