// Reads what is typed into Go: a square, or a gadget with its arguments.

export type Destination = { coordinates: bigint[] } | { gadget: string; arguments?: bigint[] };

/** These keep a slip such as `9^9^9` from freezing the page. */
const [LONGEST, MOST_DIGITS] = [1000, 10_000];

export const USAGE = "Write a square, such as 7, -(2 + 10^12), or a gadget.";

/** Sums, products and powers of integers, with brackets, between commas. */
function readNumbers(text: string): bigint[] {
  const tokens: string[] = text.match(/\d+|\S/g) ?? [];
  const take = (token: string) => tokens[0] === token && tokens.shift();
  const atom = (): bigint => {
    if (take("(")) {
      const inner = sum();
      if (take(")")) return inner;
    } else if (/^\d/.test(tokens[0] ?? "")) {
      return BigInt(tokens.shift() ?? 0);
    }
    throw new RangeError(USAGE);
  };
  const factor = (): bigint => {
    if (take("-")) return -factor();
    if (take("+")) return factor();
    const base = atom();
    if (!take("^")) return base;
    const exponent = factor();
    if (exponent < 0n) throw new RangeError("An exponent cannot be negative.");
    if (`${base}`.length * Number(exponent) > MOST_DIGITS) throw new RangeError("That number is too large.");
    return base ** exponent;
  };
  const product = (): bigint => {
    let value = factor();
    while (take("*")) value *= factor();
    return value;
  };
  const sum = (): bigint => {
    let value = product();
    // The sign belongs to the next factor.
    while (tokens[0] === "+" || tokens[0] === "-") value += product();
    return value;
  };
  const numbers = [sum()];
  while (take(",")) numbers.push(sum());
  if (tokens.length) throw new RangeError(USAGE);
  return numbers;
}

/** Throws a `RangeError` whose message is for the user. */
export function readDestination(typed: string): Destination {
  if (typed.length > LONGEST) throw new RangeError("That is too long.");
  const text = typed.trim().replaceAll("−", "-").replace(/[×·]/g, "*");
  const [, gadget, list] = text.match(/^([\p{L}_][^\s(),]*)\s*(?:\((.*)\))?$/u) ?? [];
  if (gadget) return { gadget, arguments: list === undefined ? undefined : readNumbers(list) };
  try {
    return { coordinates: readNumbers(text) };
  } catch (error) {
    // A square may stand in brackets of its own.
    if (!/^\(.*\)$/.test(text)) throw error;
    return { coordinates: readNumbers(text.slice(1, -1)) };
  }
}

/** Throws a `RangeError` whose message is for the user. */
export function readInteger(typed: string): bigint {
  const found = /^[\s\d(+−-]/.test(typed) ? readDestination(typed) : undefined;
  if (found && "coordinates" in found && found.coordinates.length === 1) return found.coordinates[0];
  throw new RangeError("Write a whole number, such as 12 or 10^6.");
}
