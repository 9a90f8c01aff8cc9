// What the moves of a page do to its board.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Changes } from "../src/board/changes";
import { readMove } from "../src/page/line";

test("a castling moves the partner too", () => {
  const changes = new Changes();
  const rook: [number[], string] = [[6, 1], "white rook"];
  changes.play(readMove({ piece: "white king", from: [5, 1], to: [7, 1], also: [rook, [[9, 1], null]] }));
  const now = [...changes.squares.values()].map(({ square, piece }) => `${square[0]} ${piece ?? "empty"}`);
  assert.deepEqual(now.sort(), ["5 empty", "6 white rook", "7 white king", "9 empty"]);
});
