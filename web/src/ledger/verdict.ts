// A verdict as `ich check --format json` writes it, and plain words for it.

import { count } from "../words";

interface Place {
  file: string | null;
  line: number | null;
}

export interface OpenTurn extends Place {
  side: string;
  move: string;
  uncovered: string[];
  item: string | null;
  assume: string | null;
  threats: string[];
}

export interface Verdict extends Place {
  /** One of these two names its subject. */
  position?: string;
  lemma?: string;
  statement: string;
  claimed: string;
  verdict: "proved" | "conditional" | "undecided" | "failed";
  rules: string;
  pieces?: string[];
  case: string | null;
  digest: string;
  value: string | null;
  upper: "proved" | "open";
  lower: "proved" | "open";
  open: OpenTurn[];
  faults: string[];
  derivation: { depth: number; what: string; value: string }[];
  lemmas: string[];
  threats: string[];
  refuter: { plays: number };
}

export const placeOf = ({ file, line }: Place) => `${file}:${line}`;

/** Such a claim is about a line alone, so it has no bounds. */
const delays = ({ statement, position }: Verdict) => statement.startsWith(`${position} delays `);

/** What the verdict means, for a reader who does not know `ich`. */
export function meaning(it: Verdict): string {
  if (it.verdict === "proved") return "This is proved, against every legal move.";
  if (it.verdict === "failed") return `This ${it.lemma ? "lemma" : "claim, or its line,"} is wrong.`;
  if (it.verdict === "undecided") return "The checker could not tell whether this is true.";
  if (delays(it)) return "This is not a proof. The line takes this long, which says nothing of the position's value.";
  return (
    "This is not proved. The author's line of play has this value, but at " +
    `${count(it.open.length, "turn")} other moves have not been ruled out.`
  );
}

export function proved(it: Verdict): string[] {
  if (it.verdict === "proved") return ["The whole statement. The kernel has checked its proof."];
  if (it.verdict !== "conditional") return [];
  const bounds = [
    it.upper === "proved" && `The upper bound: the value is at most ${it.claimed}.`,
    it.lower === "proved" && `The lower bound: the value is at least ${it.claimed}.`,
  ].filter((bound) => bound !== false);
  return bounds.length && !delays(it) ? bounds : ["Nothing about the position's value."];
}

export function verified(it: Verdict): string[] {
  if (it.verdict !== "proved" && it.verdict !== "conditional") return [];
  const hasLine = it.verdict === "conditional";
  return [
    hasLine && "Each move of the line is legal, for all choices and parameters, on the whole infinite board.",
    hasLine && `The line has value ${it.value ?? it.claimed}.`,
    it.threats.length > 0 && `Threats: ${it.threats.join(", ")}.`,
    it.lemmas.length > 0 && `Lemmas: ${it.lemmas.join(", ")}.`,
  ].filter((finding) => finding !== false);
}

/** The author's `assume` texts, each once. */
export const assumptions = (it: Verdict) => [...new Set(it.open.flatMap((turn) => turn.assume ?? []))];
