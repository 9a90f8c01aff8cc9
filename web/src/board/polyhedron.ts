// Lists the integer points that meet some linear bounds.

import { abs, floorDivide, min } from "./square";

/** A linear form: its constant, then a coefficient for each index. As a bound, it is at least zero. */
export type Form = bigint[];

export const negated = (form: Form): Form => form.map((number) => -number);
export const shifted = (form: Form, by: bigint): Form => [form[0] + by, ...form.slice(1)];
export const atLeast = (form: Form, value: bigint) => shifted(form, -value);
export const atMost = (form: Form, value: bigint) => shifted(negated(form), value);
export const equal = (form: Form, value: bigint) => [atLeast(form, value), atMost(form, value)];

export function evaluate(form: Form, values: bigint[]): bigint {
  let sum = form[0];
  for (let at = 0; at < values.length; at++) sum += form[at + 1] * values[at];
  return sum;
}

const gcd = (a: bigint, b: bigint): bigint => (b === 0n ? abs(a) : gcd(b, a % b));

/** Leaving out derived bounds only makes a loop turn more often, and it keeps their number down. */
const DERIVED = 400;

interface Loop {
  lower: Form[];
  upper: Form[];
}

/** For each index, its bounds in terms of the earlier ones, by Fourier–Motzkin elimination. */
function nest(given: Form[], depth: number): Loop[] | undefined {
  const loops: Loop[] = [];
  let bounds = given;
  for (let index = depth; index >= 1; index--) {
    const lower = bounds.filter((row) => row[index] > 0n);
    const upper = bounds.filter((row) => row[index] < 0n);
    const pairs = lower.flatMap((a) => upper.map((b) => a.map((by, at) => by * -b[index] + b[at] * a[index])));
    const tightest = new Map<string, Form>();
    for (const row of [...bounds.filter((row) => row[index] === 0n), ...pairs.slice(0, DERIVED)]) {
      const content = row.slice(1).reduce(gcd, 0n) || 1n;
      const lowest = row.map((number) => floorDivide(number, content));
      const key = lowest.slice(1).join();
      const known = tightest.get(key);
      if (!known || lowest[0] < known[0]) tightest.set(key, lowest);
    }
    bounds = [...tightest.values()];
    loops.unshift({ lower, upper });
  }
  return bounds.every((row) => row[0] >= 0n) ? loops : undefined;
}

export interface Limits {
  /** How often the loops may turn in all. */
  fuel: number;
  /** How many values are tried of an index that has no end. */
  endless: bigint;
}

/** Calls `visit` with each point in turn, until it gives true. The result is false if the fuel ran out. */
export function eachPoint(
  bounds: Form[],
  depth: number,
  { fuel, endless }: Limits,
  visit: (values: bigint[]) => unknown,
): boolean {
  const loops = nest(bounds, depth);
  if (!loops) return true;
  const values: bigint[] = [];
  const slack = (row: Form) => floorDivide(evaluate(row, values), abs(row[values.length + 1]));
  const least = (rows: Form[]) => (rows.length ? rows.map(slack).reduce(min) : undefined);
  const scan = (): boolean => {
    if (values.length === depth) return visit(values) === true;
    const [below, last] = [least(loops[values.length].lower), least(loops[values.length].upper)];
    const first = below === undefined ? (last ?? 0n) : -below;
    const step = below === undefined && last !== undefined ? -1n : 1n;
    const turns = below === undefined || last === undefined ? endless : last - first + 1n;
    for (let turn = 0n; turn < turns && fuel-- > 0; turn++) {
      values.push(first + step * turn);
      if (scan()) return true;
      values.pop();
    }
    return false;
  };
  scan();
  return fuel >= 0;
}
