// What `PageData` writes in src/render/viewer/mod.rs.

import type { PositionJson } from "../board/position";
import type { Art } from "../board/sprites";
import type { Integer } from "../board/square";
import type { Verdict } from "../ledger/verdict";

export interface PageData extends PositionJson {
  doc: string;
  art: Art;
  parameters: { name: string; value: Integer; reason: "set" | "claim" | "smallest" }[];
  labelled: string[] | null;
  moves: MoveJson[];
  /** The words for the last move, if it ends the game. */
  mate: string | null;
  ply: number;
  is_opening: boolean;
  window: Integer[][];
  is_window_asked: boolean;
  values: string[];
  claims: Verdict[];
  scenes: Record<"open" | "faults", (SceneJson | null)[]>[];
  boards: PositionJson[];
}

export interface MoveJson {
  piece: string;
  from: Integer[];
  to: Integer[];
  via?: Integer[][];
  jumps?: boolean;
  endless?: boolean;
  takes?: boolean;
  check?: boolean;
  choices?: string[];
  also?: [square: Integer[], piece: string | null][];
}

/** See `Scene` in src/render/viewer/scene.rs. */
export interface SceneJson {
  board: number | null;
  skipped: number;
  shared: number;
  detour: MoveJson[];
  values: string[];
  next: Integer[][];
  better: Integer[][];
  squares: Integer[][];
}
