// What the engine can be asked, and what it replies. src/playground/ is the other side.

import type { PositionJson } from "../../board/position";
import type { Art } from "../../board/sprites";
import type { Integer } from "../../board/square";
import type { Verdict } from "../../ledger/verdict";
import type { MoveJson, PageData } from "../../page/data";

/** Values for parameters, in digits. */
export type Values = Record<string, string>;

/** What a job is about. */
export interface Subject {
  files: Record<string, string>;
  path: string;
  position?: string;
  set?: Values;
}

/** Both count from 0, and columns are UTF-16 units. */
export interface TextPosition {
  line: number;
  column: number;
}

export interface TextRange {
  start: TextPosition;
  end: TextPosition;
}

export interface FileRange {
  file: string;
  range: TextRange;
}

export interface Problem {
  range: TextRange;
  severity: "error" | "warning" | "note";
  message: string;
}

export type Markup = ({ prose: string } | { code: [language: string, text: string] })[];

export interface Highlight {
  start: TextPosition;
  length: number;
  kind: string | { declaration: string } | { use: string };
}

export interface Completion {
  word: string;
  kind: string | null;
  declaration: [signature: string, documentation: Markup] | null;
}

export interface Reading {
  problems: Problem[];
  claims: { position: string; heading: string }[];
  files: string[];
}

export interface BoardData extends PositionJson {
  name: string;
  art: Art;
  letters: [piece: string, letter: string][];
  colours: [white: string, black: string];
  has_jumps: boolean;
  parameters: [name: string, value: string][];
  home: Integer[][];
  unfolded: Integer[][] | null;
  origins: FileRange[];
  positions: string[];
}

export interface Location {
  file: string | null;
  line: number | null;
  column: number | null;
}

/** What `ich check --format json` writes. */
export interface CheckReport {
  claims: Verdict[];
  lemmas: Verdict[];
  diagnostics: (Location & { severity: string; message: string })[];
}

export interface Findings {
  report: CheckReport;
  problems: Problem[];
}

export interface Verification {
  verified: boolean;
  rules: string;
  theorems: string[];
  reason: string | null;
}

export interface GameSetting {
  claim?: number;
  position?: string;
  set: Values;
  number: string;
}

/** A proof or a line, at one position of a game. */
export interface Follower {
  value: string | null;
  answer: string | null;
  place: Location | null;
  stop: "left" | "ended" | "too-far" | "uncovered" | null;
}

export interface Analysis {
  last: MoveJson | null;
  written: string | null;
  turn: string;
  is_white: boolean;
  ending: "lost" | "beaten" | "stalemate" | "draw" | null;
  upper: Follower | null;
  lower: Follower | null;
  line: Follower | null;
}

export interface Targets {
  rays: { step: Integer[]; length: Integer | null }[];
  is_move: boolean;
}

export type Question =
  | { question: "solve"; for_white: boolean; depth: number; seconds: number }
  | { question: "reach"; from: string; to: string }
  | { question: "fight"; for_white: boolean; window: string; capture?: string }
  | { question: "export"; format: "json" | "icn" | "svg" | "tikz"; window: string };

export interface Answer {
  text: string;
  moves: string[];
  warnings: string[];
}

interface Played {
  game: GameSetting;
  moves: string[];
}

/** Each job by its name, with what it needs besides its subject, and its reply. */
export interface Jobs {
  examples: [object, string[]];
  read: [object, string];
  highlights: [object, Highlight[]];
  problems: [object, Reading];
  format: [object, [TextRange, string][] | null];
  hover: [{ cursor: TextPosition }, [TextRange, Markup] | null];
  completions: [{ cursor: TextPosition }, [TextRange, Completion[]] | null];
  definition: [{ cursor: TextPosition }, FileRange | null];
  board: [{ window?: string }, BoardData];
  check: [{ explain: boolean }, Findings];
  proofs: [object, [name: string, text: string][]];
  page: [{ window?: string }, PageData];
  verify: [object, Verification];
  start: [{ game: GameSetting }, BoardData | null];
  play: [Played, Analysis];
  targets: [Played & { from: string; landings: string[] }, Targets];
  position: [Played, string];
  ask: [Question, Answer];
}
