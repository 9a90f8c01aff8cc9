// Runs the `ich` that `cargo build` made, or the one that $ICH names.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after } from "node:test";

export const TARGET = resolve("..", process.env.CARGO_TARGET_DIR ?? "target");
export const ICH = process.env.ICH ?? join(TARGET, "debug/ich");

export const scratch = mkdtempSync(join(tmpdir(), "ich-web-"));
after(() => rmSync(scratch, { recursive: true }));

/** Paths are from the root of the repository. */
export function ich(words: string[], input = "") {
  const run = spawnSync(ICH, words, { cwd: "..", input, encoding: "utf8", maxBuffer: 1 << 28 });
  assert.equal(run.status, 0, run.error?.message ?? run.stderr);
  return run;
}
