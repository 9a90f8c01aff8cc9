import assert from "node:assert/strict";
import { test } from "node:test";
import { readDestination } from "../src/page/destination";

test("Go reads sums, products, powers and brackets", () => {
  for (const [text, ...coordinates] of [
    ["(1, 2)", 1n, 2n],
    ["(1 + 2) * 3, (4)", 9n, 4n],
    ["((1 - 2 - 3), −2^2, 2×3·4)", -4n, -4n, 24n],
    ["2^3^2, 5 - -(1 - 3)", 512n, 3n],
    ["7*10^30 + 1, 0", 7n * 10n ** 30n + 1n, 0n],
  ] as const) {
    assert.deepEqual(readDestination(text), { coordinates }, text);
  }
  assert.deepEqual(readDestination(" compact-cannon(2 * (1 + 1), -1) "), {
    gadget: "compact-cannon",
    arguments: [4n, -1n],
  });
});

test("Go refuses what it cannot read exactly", () => {
  for (const text of ["", "1 2, 3", "(1, 2", "1), (2", "1.5, 2", "2^-1, 0", "9^9^9, 0", "f(x)", "(".repeat(9000)]) {
    assert.throws(() => readDestination(text), RangeError, text);
  }
});
