// Compares ordinals as `ich` prints them, with no help from it.

type Ordinal = [exponent: Ordinal, coefficient: bigint][];

function read(text: string): Ordinal {
  const tokens: string[] = text.match(/\d+|\S/g) ?? [];
  const take = (token: string) => tokens[0] === token && tokens.shift();
  const number = (): Ordinal => {
    const value = BigInt(tokens.shift() ?? "none");
    return value ? [[[], value]] : [];
  };
  const power = (): Ordinal => (take("^") ? exponent() : [[[], 1n]]);
  const exponent = (): Ordinal => {
    if (take("ω")) return [[power(), 1n]];
    if (!take("(")) return number();
    const inner = sum();
    take(")");
    return inner;
  };
  const term = (): Ordinal => (take("ω") ? [[power(), take("·") ? number()[0][1] : 1n]] : number());
  const sum = (): Ordinal => [...term(), ...(take("+") ? sum() : [])];
  const ordinal = sum();
  if (tokens.length) throw new Error(`${text} is no ordinal`);
  return ordinal;
}

function order(first: Ordinal, second: Ordinal): number {
  if (!first.length || !second.length) return first.length - second.length;
  const [[a, m], [b, n]] = [first[0], second[0]];
  return order(a, b) || Number(m > n) - Number(m < n) || order(first.slice(1), second.slice(1));
}

/** Negative if the first is less, and 0 if they are equal. */
export const compare = (first: string, second: string) => order(read(first), read(second));
