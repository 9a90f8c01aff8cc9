// The moves that have been tried, as a tree.

import type { Analysis, Follower } from "../engine/jobs";

export class Node {
  /** The one that was visited last comes first. */
  children: Node[] = [];

  constructor(
    readonly analysis: Analysis,
    /** As the engine spells it. The start has none. */
    readonly move = "",
    readonly parent?: Node,
  ) {}

  /** From the start, which comes first, to here. */
  get path(): Node[] {
    const path = [];
    for (let node: Node | undefined = this; node; node = node.parent) path.push(node);
    return path.reverse();
  }

  get moves(): string[] {
    return this.path.slice(1).map((it) => it.move);
  }

  /** The move that a proof has here, or else the line. */
  get answer(): string | undefined {
    const { is_white, upper, lower, line, ending } = this.analysis;
    return ending ? undefined : ((is_white ? upper : lower)?.answer ?? line?.answer ?? undefined);
  }

  /** A move for the user. The line comes first, since a proof often takes Black very far out. */
  get hint(): string | undefined {
    return this.answer && (this.analysis.line?.answer ?? this.answer);
  }

  /** Whether the game has left a line, with no proof to say more. */
  get isOnItsOwn(): boolean {
    const { line, upper, lower } = this.analysis;
    return Boolean(line?.stop) && !upper?.value && !lower?.value;
  }

  visit(child: Node): void {
    this.children = [child, ...this.children.filter((it) => it !== child)];
  }
}

const isFollowed = (follower: Follower | null) => follower !== null && follower.stop === null;

/** The moves since the line was left or, with no line, since the last fork, as a side line of the language. */
export function sideLine(end: Node): string | undefined {
  const { path, analysis } = end;
  const left = path.findIndex((it) => it.analysis.line?.stop);
  const fork = path.map((it) => (it.parent?.children.length ?? 0) > 1).lastIndexOf(true);
  const first = left > 0 ? left : isFollowed(analysis.line) ? path.length : Math.max(1, fork);
  if (first >= path.length) return undefined;
  const place = path[first - 1].analysis.line?.place;
  const moves = path.slice(first).map(({ analysis: { written, last } }) => `${written}${last?.check ? " check" : ""}`);
  const value = analysis.upper?.value;
  const ending =
    analysis.ending === "lost" ? "mate" : value ? `assume value ${value}` : "assume value 0 // Put its value here.";
  const body = [...(place ? [`// In place of the move at ${place.file}:${place.line}.`] : []), ...moves, ending];
  return `otherwise {\n${body.map((line) => `    ${line}\n`).join("")}}`;
}
