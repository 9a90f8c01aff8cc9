// Verdicts for a reader: what is proved, verified, not covered and assumed, kept apart.

import "./ledger.css";
import { button, type Child, make, raised, unbroken } from "../dom";
import { capital, count } from "../words";
import { assumptions, meaning, type OpenTurn, placeOf, proved, type Verdict, verified } from "./verdict";

/** An open turn or a fault, by its place in the lists. */
export interface Entry {
  verdict: number;
  list: "open" | "faults";
  at: number;
}

/** Gives a way to show an entry on a board, if there is one. */
export type Shower = (entry: Entry) => (() => void) | undefined;

type Show = (list: Entry["list"], at: number) => ReturnType<Shower>;

/** The open turns that are listed before the rest are asked for. */
const LISTED = 3;

export function ledger(verdicts: Verdict[], shower: Shower = () => undefined): HTMLElement {
  const each = verdicts.map((it, verdict) => account(it, (list, at) => shower({ verdict, list, at })));
  const none = !verdicts.length && faint("No claim is made about this position, so there is no verdict.");
  return make("section", { className: "ledger", ariaLabel: "The verdict" }, ...each, none);
}

/** The verdicts alone, for a place where the ledger does not fit. */
export function summary(verdicts: Verdict[]): HTMLElement {
  return make("ul", { className: "verdicts" }, ...verdicts.map((it) => make("li", {}, ...headline(it))));
}

const faint = (...text: Child[]) => make("p", { className: "faint" }, ...text);
const bullets = (texts: string[]) => make("ul", {}, ...texts.map((text) => make("li", {}, ...raised(text))));

function headline(it: Verdict): Child[] {
  const badge = make("strong", { className: `badge ${it.verdict}` }, capital(it.verdict));
  return [badge, " ", ...raised(it.statement), " ", it.case && make("span", { className: "case" }, `for ${it.case}`)];
}

function part(kind: string, title: string, ...body: Child[]): HTMLElement {
  return make("section", { className: `part ${kind}`, ariaLabel: title }, make("h3", {}, title), ...body);
}

function account(it: Verdict, show: Show): HTMLElement {
  // A one-sided claim can be proved while the other side's turns are open. It does not rest on those.
  const isOpen = it.verdict === "conditional";
  const [proofs, checks, assumed] = [proved(it), verified(it), isOpen ? assumptions(it) : []];
  return make(
    "article",
    {},
    make("h2", {}, ...headline(it)),
    make("p", {}, meaning(it)),
    it.faults.length > 0 && faults(it, show),
    proofs.length > 0 && part("proved", "Proved", bullets(proofs)),
    checks.length > 0 && part("verified", "Verified", bullets(checks)),
    isOpen && it.open.length > 0 && uncovered(it, assumed, show),
    assumed.length > 0 &&
      part(
        "assumed",
        "Assumed",
        faint("The author's own words. Nothing has checked them."),
        make("ol", {}, ...assumed.map((text) => make("li", {}, make("q", {}, text)))),
      ),
    it.derivation.length > 0 && derivation(it),
    faint(
      `Rules: ${it.rules}${it.pieces ? ` with ${it.pieces.join(", ")}` : ""}. `,
      `Position digest: ${it.digest}. ${placeOf(it)}`,
    ),
  );
}

/** An item that shows itself on the board at a click anywhere in it. Its button is for the keyboard. */
function item(action: ReturnType<Shower>, ...body: Child[]): HTMLElement {
  if (!action) return make("li", {}, ...body);
  const shows = button("Show", "Show this on the board", () => {});
  return make("li", { className: "shows", onclick: action }, shows, ...body);
}

function faults(it: Verdict, show: Show): HTMLElement {
  const items = it.faults.map((text, at) => item(show("faults", at), make("p", {}, ...unbroken(capital(text)))));
  const title = it.verdict === "failed" ? "What is wrong" : "What stopped the check";
  return part(it.verdict, title, make("ul", { className: "entries" }, ...items));
}

function openTurn(turn: OpenTurn, assumed: string[]): Child[] {
  const notes = [
    turn.threats.length > 0 && `Threat verified: ${turn.threats.join(", ")}.`,
    turn.assume !== null && `Rests on assumption ${assumed.indexOf(turn.assume) + 1}.`,
    `${placeOf(turn)}${turn.item ? `, in ${turn.item}` : ""}`,
  ];
  return [
    make("p", {}, `${capital(turn.side)}'s turn at `, make("code", {}, ...unbroken(turn.move)), " leaves out:"),
    make("ul", {}, ...turn.uncovered.map((text) => make("li", {}, ...unbroken(text)))),
    faint(notes.filter(Boolean).join(" ")),
  ];
}

function uncovered(it: Verdict, assumed: string[], show: Show): HTMLElement {
  const items = it.open.map((turn, at) => item(show("open", at), ...openTurn(turn, assumed)));
  const list = (some: HTMLElement[]) => make("ul", { className: "entries" }, ...some);
  const [rest, { plays }] = [items.slice(LISTED), it.refuter];
  return part(
    "conditional",
    "Not covered",
    faint(
      `${count(items.length, "open turn")}, where a move off the line might change the value.`,
      plays > 0 && ` The refuter attacked ${count(plays, "play")} in vain, which is no proof.`,
    ),
    list(items.slice(0, LISTED)),
    rest.length > 0 && make("details", {}, make("summary", {}, count(rest.length, "more open turn")), list(rest)),
  );
}

function derivation(it: Verdict): HTMLElement {
  const steps = it.derivation.map(({ depth, what, value }) => {
    const step = make("li", {}, ...raised(`${what}: ${value}`));
    step.style.marginLeft = `${Math.min(depth, 8)}em`;
    return step;
  });
  return make("details", {}, make("summary", {}, "How the line's value is derived"), make("ul", {}, ...steps));
}
