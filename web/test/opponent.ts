// Runs in the browser, on the playground's own engine: checks a file, and plays at random against its proofs.

import { Changes } from "../src/board/changes";
import { contains, grown, type Square, toSquare } from "../src/board/square";
import { readMove } from "../src/page/line";
import { Engine } from "../src/playground/engine/engine";
import type { Analysis, GameSetting, Subject, Values } from "../src/playground/engine/jobs";
import { pathOf, spelt } from "../src/playground/play/notation";
import { type Scenery, sceneryOf } from "../src/playground/stage";

type Bound = "upper" | "lower";

/** The moves of a game, and its bounds from the start on. */
export interface Record {
  setting: GameSetting;
  bound: Bound;
  moves: string[];
  plies: Analysis[];
}

const engine = fetch("engine.wasm").then(async (it) => new Engine(await WebAssembly.compile(await it.arrayBuffer())));

let state = 1;
function below(limit: number): number {
  state = (state * 48271) % 2147483647;
  return state % limit;
}

export async function check(path: string, proofs?: string) {
  if (proofs) (await engine).keep(await (await fetch(proofs)).json());
  return (await (await engine).run("check", { files: {}, path }, { explain: false })).report;
}

class RandomGame {
  readonly record: Record;
  private readonly changes = new Changes();

  constructor(
    private readonly engine: Engine,
    private readonly subject: Subject,
    setting: GameSetting,
    bound: Bound,
    private scenery: Scenery,
  ) {
    this.record = { setting, bound, moves: [], plies: [] };
  }

  private get played() {
    return { game: this.record.setting, moves: this.record.moves };
  }

  /** The random side keeps to good moves for a while, so that games go deep into the proof. */
  async play(longest: number): Promise<Record> {
    const [{ bound, moves, plies }, faithful] = [this.record, below(1 + below(longest))];
    for (;;) {
      const now = await this.engine.run("play", this.subject, this.played);
      plies.push(now);
      if (now.last) this.changes.play(readMove(now.last));
      if (now.ending || moves.length >= longest) return this.record;
      const good = now.line?.answer ?? now.lower?.answer ?? now.upper?.answer;
      const other = async () => (good && moves.length < faithful ? good : ((await this.randomMove(now)) ?? good));
      const move = now.is_white === (bound === "upper") ? now[bound]?.answer : await other();
      if (!move) return this.record;
      moves.push(move);
    }
  }

  /** The pieces of one colour near a square. */
  private async pieces(colour: string, middle: Square, reach: bigint): Promise<Square[]> {
    const [box, { unfolded, dimensions }] = [grown({ low: middle, high: middle }, reach), this.scenery.data];
    if (
      unfolded &&
      ![box.low, box.high].every((it) => contains({ low: toSquare(unfolded[0]), high: toSquare(unfolded[1]) }, it))
    ) {
      const window = Object.values(grown(box, 40n))
        .map((it) => spelt(it, dimensions))
        .join(":");
      this.scenery = sceneryOf(await this.engine.run("board", this.subject, { window }));
    }
    const found = [...this.changes.squares.values()]
      .filter((it) => it.piece?.startsWith(colour))
      .map((it) => it.square);
    this.scenery.position.each(box, (square, piece) => {
      if (piece.startsWith(colour) && this.changes.home(square)?.join() === square.join()) found.push(square);
    });
    return found;
  }

  private async randomMove(now: Analysis): Promise<string | undefined> {
    const { home, position } = this.scenery;
    const places = [now.line?.answer, now.lower?.answer, ...this.record.moves.slice(-4)].flatMap((it) =>
      pathOf(it ?? ""),
    );
    const middle = places[below(places.length + 1)] ?? home.low.map((at, axis) => (at + home.high[axis]) / 2n);
    const kings = position.singles.filter((it) => it.piece === `${now.turn} king`).map((it) => it.square);
    const pieces = [
      ...(await this.pieces(now.turn, middle, BigInt(2 + below(14)))),
      ...kings.filter((it) => this.changes.home(it)?.join() === it.join()),
    ];
    while (pieces.length) {
      const move = await this.moveOf(pieces.splice(below(pieces.length), 1)[0]);
      if (move) return move;
    }
  }

  private async moveOf(from: Square): Promise<string | undefined> {
    const [path, { dimensions, has_jumps, unfolded }] = [[from], this.scenery.data];
    const spell = () => path.map((it) => spelt(it, dimensions));
    while (path.length < 100) {
      const [first, ...landings] = spell();
      const { rays, is_move } = await this.engine.run("targets", this.subject, {
        ...this.played,
        from: first,
        landings,
      });
      if (!rays.length || (is_move && below(4) === 0)) return is_move ? spell().join(">") : undefined;
      const { step, length } = rays[below(rays.length)];
      // A matrix is looked up only so far.
      const far = BigInt(
        1 + (below(8) || unfolded ? below(1 + below(unfolded ? 200 : 40)) : below(10 ** (1 + below(9)))),
      );
      const steps = length !== null && BigInt(length) < far ? 1n + (far % BigInt(length)) : far;
      path.push(path[path.length - 1].map((at, axis) => at + steps * toSquare(step)[axis]));
      if (!has_jumps) return spell().join(">");
    }
  }
}

/** Games against a bound of a claim of the file that was checked last. There are none if that is not proved. */
export async function play(
  path: string,
  claim: number,
  bound: Bound,
  games: number,
  longest: number,
): Promise<Record[]> {
  const [worker, subject, records] = [await engine, { files: {}, path }, [] as Record[]];
  const startOf = (set: Values) => worker.run("start", subject, { game: { claim, set, number: "2" } });
  let [set, data] = [{} as Values, await startOf({})];
  if (!(await worker.run("play", subject, { game: { claim, set, number: "2" }, moves: [] }))[bound]) return [];
  const least = data?.parameters ?? [];
  for (let game = 0; game < games; game++) {
    if (least.length && game % 5 === 4) {
      // The claim may not cover the new values.
      const other = Object.fromEntries(least.map(([name, value]) => [name, `${BigInt(value) + BigInt(below(6))}`]));
      [set, data] = await startOf(other).then(
        (it) => [other, it] as const,
        () => [set, data] as const,
      );
    }
    const scenery = sceneryOf(data ?? (await worker.run("board", subject, {})));
    records.push(await new RandomGame(worker, subject, { claim, set, number: "2" }, bound, scenery).play(longest));
  }
  return records;
}
