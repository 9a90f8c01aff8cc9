// Words for how a game stands. They keep what is proved apart from what is only the author's line.

import { capital } from "../../words";
import type { Analysis, Follower } from "../engine/jobs";
import type { Node } from "./variations";

export interface Value {
  label: string;
  value: string;
  isProved: boolean;
}

/** What is known of the value, the one that the user plays against first. */
export function valuesOf({ upper, lower, line, ending, is_white }: Analysis, playsWhite: boolean): Value[] {
  const isWon = ending === "lost" && !is_white;
  const known = (follower: Follower | null, label: string, isProved: boolean): Value[] => {
    if (!follower?.value) return [];
    if (follower.value === "none") return [{ label: "Proved", value: "no win", isProved }];
    return [{ label, value: isWon ? "0" : follower.value, isProved }];
  };
  const bounds = [known(upper, "Proved: at most", true), known(lower, "Proved: at least", true)];
  const proved = (playsWhite ? bounds.reverse() : bounds).flat();
  return proved.length ? proved : known(line, "Rest of the author's line", false);
}

/** The number of the half-move after which a proof or the line no longer followed the game. */
const stoppedAt = (node: Node, which: "upper" | "lower" | "line") =>
  node.path.findIndex((it) => it.analysis[which]?.stop);

function ofProof(node: Node, which: "upper" | "lower", player: string): string | undefined {
  const follower = node.analysis[which];
  if (!follower) return undefined;
  const at = `half-move ${stoppedAt(node, which)}`;
  if (follower.stop === "left") return `At ${at}, ${player} did not play the proof's move, so it says no more.`;
  if (follower.stop === "ended") return `${player} has held out for as long as the proof promised.`;
  if (follower.stop === "too-far")
    return `The proof covers ${at}, but that goes further out than this page can follow.`;
  if (follower.stop) return `This page could not follow the proof at ${at}. That is a fault of the page.`;
  const isMute = which === "lower" && !node.analysis.is_white && !follower.answer;
  if (isMute) return `${player} has held out for as long as the proof promised.`;
  return `${player}'s moves come from the proof, which covers every legal move.`;
}

function ofLine(node: Node): string {
  const { line } = node.analysis;
  if (!line) return "There is no proof or line to follow. Move either side.";
  if (line.stop === "left") {
    return `You left the line at half-move ${stoppedAt(node, "line")}. Nothing is claimed from there: move either side, or ask below.`;
  }
  if (line.stop || !line.answer) return "The author's line ends here. Move either side, or ask below.";
  return "You are on the author's line. It is not proved that these moves are best.";
}

export function commentary(node: Node, [white, black]: string[], playsWhite: boolean): string {
  const { ending, turn, last } = node.analysis;
  if (ending === "stalemate") return `${capital(turn)} is stalemated. The game is drawn.`;
  if (ending === "draw") return "The move rule draws the game.";
  if (ending === "beaten") return `${capital(turn)} has lost.`;
  if (ending) return `${capital(turn)} ${last?.check ? "is checkmated" : "has no move, and has lost"}.`;
  const proof = playsWhite ? ofProof(node, "lower", capital(black)) : ofProof(node, "upper", capital(white));
  return `${capital(turn)} to move${last?.check ? ", in check" : ""}. ${proof ?? ofLine(node)}`;
}
