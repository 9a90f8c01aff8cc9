// Which gadget a piece belongs to, and where a gadget stands.

import { equal, type Form } from "./polyhedron";
import { type Gadget, type Indices, indicesOf, type Pattern, type Position } from "./position";
import { abs, type Box, contains, encloses, grown, hull, type Square, size } from "./square";

/** One placing of a gadget, such as `tower(3)`. */
export interface Placing {
  gadget: number;
  indices: Indices;
}

/** A gadget's number and those of the gadgets round it, the outermost first. */
export function chain(position: Position, gadget: number | null): number[] {
  return gadget === null ? [] : [...chain(position, position.gadgets[gadget].parent), gadget];
}

/**
 * The gadget that a piece is said to belong to: the outermost of those that are wanted. With no such
 * list, one with arguments comes first, since `cannon(3)` says more than the battery that holds it.
 */
export function owner(position: Position, gadget: number | null, wanted?: string[] | null): number | undefined {
  const all = chain(position, gadget);
  if (wanted) return all.find((it) => wanted.includes(position.gadgets[it].name));
  return all.find((it) => position.gadgets[it].arguments.length) ?? all.at(0);
}

function argumentsOf(gadget: Gadget, indices: Indices): bigint[] {
  return gadget.arguments.map(({ constant, terms }) =>
    terms.reduce((sum, [index, by]) => sum + BigInt(by) * (indices.get(index) ?? 0n), BigInt(constant)),
  );
}

export function nameOf(position: Position, { gadget, indices }: Placing): string {
  const values = argumentsOf(position.gadgets[gadget], indices);
  return position.gadgets[gadget].name + (values.length ? `(${values.join(", ")})` : "");
}

function partsOf(position: Position, gadget: number) {
  const belongs = (part: { gadget: number | null }) => chain(position, part.gadget).includes(gadget);
  return { singles: position.singles.filter(belongs), patterns: position.patterns.filter(belongs) };
}

/** The bounds that keep a pattern to one placing. */
function pinned(position: Position, pattern: Pattern, { gadget, indices }: Placing): Form[] {
  return position.gadgets[gadget].indices.flatMap((index) => {
    const value = indices.get(index);
    if (value === undefined || !pattern.indices.includes(index)) return [];
    return equal([0n, ...pattern.indices.map((other) => BigInt(other === index))], value);
  });
}

/** The squares in a box on which the pieces of a placing start. */
export function squaresOf(position: Position, placing: Placing, box: Box): Square[] {
  const { singles, patterns } = partsOf(position, placing.gadget);
  const squares = singles.map((it) => it.square).filter((square) => contains(box, square));
  for (const it of patterns) it.squares.each(box, (square) => squares.push(square), pinned(position, it, placing));
  return squares;
}

/** The first placing of a gadget that has a piece, and these arguments if they are given. */
export function find(position: Position, name: string, values?: bigint[]): Placing | undefined {
  for (const [number, gadget] of position.gadgets.entries()) {
    if (gadget.name !== name || (values && values.length !== gadget.arguments.length)) continue;
    const { singles, patterns } = partsOf(position, number);
    const candidates: Indices[] = singles.length ? [new Map()] : [];
    for (const pattern of patterns) {
      const bounds = (values ?? []).flatMap((value, at) => {
        const terms = new Map(gadget.arguments[at].terms);
        const form = [gadget.arguments[at].constant, ...pattern.indices.map((index) => terms.get(index) ?? 0)];
        return equal(form.map(BigInt), value);
      });
      const first = pattern.squares.first(bounds);
      if (first) candidates.push(indicesOf(pattern, first.values));
    }
    const weight = (indices: Indices) => gadget.indices.reduce((sum, it) => sum + abs(indices.get(it) ?? 0n), 0n);
    const indices = candidates
      .sort((a, b) => Number(weight(a) - weight(b)))
      .find((it) => !values || argumentsOf(gadget, it).join() === values.join());
    if (indices) return { gadget: number, indices };
  }
}

/** A piece of a placing, and a box that shows all of it or, if it is large or endless, its start. */
export function locate(position: Position, placing: Placing): { square: Square; box: Box } {
  const { singles, patterns } = partsOf(position, placing.gadget);
  const firsts = patterns.flatMap((it) => it.squares.first(pinned(position, it, placing)) ?? []);
  const starts = [...singles, ...firsts].map((it) => it.square);
  const start = hull(Math.max(...size(hull(starts))) <= 120 ? starts : [starts[0]]);
  const near = hull(squaresOf(position, placing, grown(start, 60n)));
  return { square: starts[0], box: encloses(grown(start, 40n), near) ? near : grown(start, 10n) };
}
