// An open turn or a failure, on the board where it arises.

import type { Arrow } from "../board/arrows";
import { legsOf } from "../board/changes";
import { Position } from "../board/position";
import { type Square, toSquare } from "../board/square";
import type { Entry } from "../ledger/ledger";
import { placeOf } from "../ledger/verdict";
import { capital, count } from "../words";
import type { PageData, SceneJson } from "./data";
import { type Line, readMove } from "./line";

export interface Scene {
  line: Line;
  ply: number;
  caption: string;
  arrows: Arrow[];
  highlights: Square[];
}

function lineOf(data: PageData, main: Line, { board, shared, skipped, detour }: SceneJson): Line {
  if (board === null && !detour.length) return main;
  return {
    position: board === null ? main.position : new Position(data.boards[board]),
    home: main.home,
    moves: [...main.moves.slice(0, shared), ...detour.map(readMove)],
    values: [],
    mate: null,
    note: skipped
      ? `Only the pieces near the move are drawn, as they stand after ${count(skipped, "half-move")}.`
      : "This is not the page's main line.",
  };
}

function captionOf(data: PageData, { verdict, list, at }: Entry, { values, next, better }: SceneJson): string {
  const { open, faults } = data.claims[verdict];
  const subject =
    list === "open" ? `${capital(open[at].side)}'s open turn at ${placeOf(open[at])}` : capital(faults[at]);
  const sentences = [
    values.length ? `${subject}, with ${values.join(", ")}.` : `${subject}.`,
    next.length > 0 && `The blue arrow is the ${list === "open" ? "line's move" : "move in question"}.`,
    better.length > 0 && "The green arrow is better.",
  ];
  return sentences.filter(Boolean).join(" ");
}

export function readScene(data: PageData, main: Line, entry: Entry, json: SceneJson): Scene {
  const arrows = (path: SceneJson["next"], colour: Arrow["colour"]) =>
    legsOf({ path: path.map(toSquare) }).map((leg) => ({ ...leg, colour }));
  return {
    line: lineOf(data, main, json),
    ply: json.shared + json.detour.length,
    caption: captionOf(data, entry, json),
    arrows: [...arrows(json.next, "blue"), ...arrows(json.better, "green")],
    highlights: json.squares.map(toSquare),
  };
}
