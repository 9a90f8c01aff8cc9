// What the editor knows of the language. All of it comes from the engine.

import { autocompletion, type CompletionContext, type CompletionResult } from "@codemirror/autocomplete";
import { indentService, indentUnit } from "@codemirror/language";
import { EditorState, type Extension, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, hoverTooltip, type Tooltip } from "@codemirror/view";
import { make } from "../../dom";
import type { Highlight, Jobs, Markup } from "../engine/jobs";
import { offsetOf, positionOf, spanOf } from "./places";

/** Asks about the text as it is now. It gives nothing if the job fails, or if the text has changed since. */
export type Ask = <Name extends keyof Jobs>(job: Name, more: Jobs[Name][0]) => Promise<Jobs[Name][1] | undefined>;

const setColours = StateEffect.define<DecorationSet>();

/** The old colours move with the text until new ones come. */
const colours = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, { effects, changes }) => effects.find((it) => it.is(setColours))?.value ?? old.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

export function coloured(text: Text, highlights: Highlight[]): StateEffect<DecorationSet> {
  const marks = highlights.map(({ start, length, kind }) => {
    const [from, names] = [offsetOf(text, start), typeof kind === "string" ? [kind] : Object.entries(kind)[0]];
    return Decoration.mark({ class: names.map((name) => `ich-${name}`).join(" ") }).range(from, from + length);
  });
  return setColours.of(Decoration.set(marks));
}

function drawn(markup: Markup): HTMLElement {
  const parts = markup.map((it) => ("prose" in it ? make("p", {}, it.prose) : make("pre", {}, it.code[1])));
  return make("div", { className: "markup" }, ...parts);
}

async function hover(ask: Ask, text: Text, offset: number): Promise<Tooltip | null> {
  const found = await ask("hover", { cursor: positionOf(text, offset) });
  if (!found) return null;
  const { from, to } = spanOf(text, found[0]);
  return { pos: from, end: to, create: () => ({ dom: drawn(found[1]) }) };
}

async function complete(ask: Ask, context: CompletionContext): Promise<CompletionResult | null> {
  const { state, pos, explicit } = context;
  if (!explicit && !context.matchBefore(/([\p{L}_][\p{L}\d_-]*|[\p{L})]\.|::)$/u)) return null;
  const found = await ask("completions", { cursor: positionOf(state.doc, pos) });
  if (!found) return null;
  const options = found[1].map(({ word, kind, declaration }) => ({
    label: word,
    detail: kind ?? undefined,
    info: declaration ? () => drawn([{ code: ["ich", declaration[0]] }, ...declaration[1]]) : undefined,
  }));
  return { from: offsetOf(state.doc, found[0].start), options, validFor: /^[\p{L}\d_]*$/u };
}

/** A line is indented as the one before, or one step more after an opening brace and less at a closing one. */
const indentation = indentService.of((context, offset) => {
  const before = context.lineAt(
    Math.max(0, context.lineAt(offset).from - (context.simulatedBreak === offset ? 0 : 1)),
    -1,
  );
  const steps = Number(before.text.trimEnd().endsWith("{")) - Number(/^\s*}/.test(context.textAfterPos(offset)));
  return Math.max(0, before.text.search(/\S|$/) + steps * context.unit);
});

export const language = (ask: Ask): Extension => [
  colours,
  indentation,
  indentUnit.of("    "),
  EditorState.languageData.of(() => [{ commentTokens: { line: "//" }, indentOnInput: /^\s*}$/ }]),
  hoverTooltip((view, offset) => hover(ask, view.state.doc, offset)),
  autocompletion({ override: [(context) => complete(ask, context)], icons: false }),
];
