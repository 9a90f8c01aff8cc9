import { atLeast, atMost, eachPoint, equal, evaluate, type Form, type Limits } from "./polyhedron";
import { AXES, type Box, type Integer, type Square, size, toSquare } from "./square";

/** As in docs/reference/formats.md. */
export interface FamilyJson {
  piece: string;
  origin: Integer[];
  steps: Integer[][];
  where: { constant: Integer; coefficients: Integer[]; relation: string; modulus?: Integer }[];
}

/** The values are those of the indices, and last only as long as the call. */
export type Visitor = (square: Square, values: bigint[]) => unknown;

/** A set of squares that may be infinite: an affine image of the integer points of a polyhedron. */
export class Family {
  /** Each coordinate, in terms of the indices. */
  readonly point: Form[];
  private readonly bounds: Form[] = [];
  private readonly tests: ((values: bigint[]) => boolean)[] = [];

  constructor(json: FamilyJson) {
    const steps = json.steps.map(toSquare);
    this.point = toSquare(json.origin).map((at, axis) => [at, ...steps.map((step) => step[axis])]);
    for (const { constant, coefficients, relation, modulus } of json.where) {
      const form = [constant, ...coefficients].map(BigInt);
      const divisor = BigInt(modulus ?? 0);
      const reduced = (number: bigint) => (divisor ? number % divisor : number);
      if (relation === ">=") this.bounds.push(form);
      else if (relation === "==" && !divisor) this.bounds.push(...equal(form, 0n));
      else this.tests.push((values) => (reduced(evaluate(form, values)) === 0n) === (relation === "=="));
    }
  }

  at(values: bigint[]): Square {
    return this.point.map((form) => evaluate(form, values));
  }

  /** The bounds on the indices that keep its square in a box. */
  within({ low, high }: Box): Form[] {
    return AXES.flatMap((axis) => [atLeast(this.point[axis], low[axis]), atMost(this.point[axis], high[axis])]);
  }

  /** Visits its squares in a box. The result is false if that took too long, and some were left out. */
  each(box: Box, visit: Visitor, more: Form[] = []): boolean {
    const [files, ranks] = size(box);
    // In a box, an index with no end does not move the square, so one value of it will do.
    const limits = { fuel: 100_000 + 4 * files * ranks, endless: 1n };
    return this.search([...this.within(box), ...more], limits, visit);
  }

  /** Its first square that meets some more bounds, anywhere on the board. */
  first(more: Form[]): { square: Square; values: bigint[] } | undefined {
    let found: ReturnType<Family["first"]>;
    this.search(more, { fuel: 10_000, endless: 64n }, (square, values) => {
      found = { square, values: [...values] };
      return true;
    });
    return found;
  }

  /** Visits its squares that meet some more bounds, until the visitor gives true. */
  search(more: Form[], limits: Limits, visit: Visitor): boolean {
    const passed = (values: bigint[]) => this.tests.every((test) => test(values)) && visit(this.at(values), values);
    return eachPoint([...this.bounds, ...more], this.point[0].length - 1, limits, passed);
  }
}
