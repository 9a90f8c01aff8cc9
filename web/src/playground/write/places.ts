// Between the engine's lines and columns, and the editor's offsets.

import type { Text } from "@codemirror/state";
import type { TextPosition, TextRange } from "../engine/jobs";

export function offsetOf(text: Text, { line, column }: TextPosition): number {
  const { from, to } = text.line(Math.min(line + 1, text.lines));
  return Math.min(from + column, to);
}

export const spanOf = (text: Text, { start, end }: TextRange) => ({
  from: offsetOf(text, start),
  to: offsetOf(text, end),
});

export function positionOf(text: Text, offset: number): TextPosition {
  const { number, from } = text.lineAt(offset);
  return { line: number - 1, column: offset - from };
}
