// The engine in the browser against the command line, and random games against its proofs.
// A file of examples/proofs/ is taken if the site was built with its proofs.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { after, test } from "node:test";
import { buildSync } from "esbuild";
import { serve } from "../serve";
import type { CheckReport } from "../src/playground/engine/jobs";
import { launch } from "./browser";
import { ICH, TARGET } from "./ich";
import type * as Opponent from "./opponent";
import { compare } from "./ordinal";

declare const opponent: typeof Opponent;

/** For each claim whose bound is proved. */
const GAMES = { upper: 50, lower: 8 };
const PLIES = 40;

const [site, browser] = [await serve(), await launch()];
after(() => Promise.all([browser.close(), site.close()]));
const page = await browser.newPage();
// Any file of the site will do, since only the engine is wanted.
await page.goto(`${site.url}main.css`);
const script = buildSync({
  entryPoints: ["test/opponent.ts"],
  outdir: ".",
  bundle: true,
  globalName: "opponent",
  write: false,
});
await page.evaluate(`${script.outputFiles[0].text}; globalThis.opponent = opponent`);

function onTheCommandLine(path: string, cache: string): Promise<CheckReport> {
  const options = { cwd: "..", maxBuffer: 1 << 28, env: { ...process.env, ICH_CACHE: cache } };
  // A claim that fails, as some are meant to, gives the exit status 1.
  return new Promise((done) =>
    execFile(ICH, ["check", path, "--format=json"], options, (_, text) => done(JSON.parse(text))),
  );
}

function judgeUpper({ setting, moves, plies }: Opponent.Record): void {
  for (const [at, { upper, is_white, ending }] of plies.entries()) {
    const place = `${JSON.stringify(setting)} after ${moves.slice(0, at).join("|")}`;
    assert.ok(upper?.value && upper.stop === null, `no bound (${upper?.stop}): ${place}`);
    assert.ok(ending ? ending === "lost" && !is_white : !is_white || upper.answer, `no answer: ${place}`);
    const before = plies[at - 1];
    const change = before ? compare(upper.value, `${before.upper?.value}`) : -1;
    assert.ok(change < 0 || (change === 0 && is_white), `the bound does not fall: ${place}`);
  }
}

/** Black has an answer until the bound is next to nothing, and is not mated before that. */
function judgeLower({ setting, moves, plies }: Opponent.Record): void {
  for (const [at, { lower, is_white, ending }] of plies.entries()) {
    const place = `${JSON.stringify(setting)} after ${moves.slice(0, at).join("|")}`;
    assert.ok(lower?.stop === null || lower?.stop === "ended", `${lower?.stop}: ${place}`);
    const isDue = lower.value && (lower.value === "none" || compare(lower.value, "1") > 0);
    if (isDue && !is_white) assert.ok(ending === "stalemate" || (!ending && lower.answer), `no answer: ${place}`);
  }
}

const examples = readdirSync("../examples", { recursive: true, encoding: "utf8" }).filter((it) => it.endsWith(".ich"));
const records: Opponent.Record[] = [];

for (const example of examples.sort()) {
  const [path, isLong] = [`examples/${example}`, example.startsWith("proofs/")];
  const proofs = isLong ? `${example}.json` : undefined;
  const skip = isLong && !existsSync(`dist/${proofs}`) && "the site was built without its proofs";
  test(`${example} has the verdicts of the command line, and its proofs answer`, { skip }, async () => {
    const cache = isLong ? join(TARGET, "site-proofs", basename(example, ".ich")) : "";
    const [report, expected] = await Promise.all([
      page.evaluate(([path, proofs]) => opponent.check(`${path}`, proofs), [path, proofs]),
      onTheCommandLine(path, cache),
    ]);
    assert.deepEqual(report, expected);
    for (const [claim, { verdict }] of report.claims.entries()) {
      if (verdict !== "proved") continue;
      const play = (bound: "upper" | "lower") =>
        page.evaluate((it) => opponent.play(...it), [path, claim, bound, GAMES[bound], PLIES] as const);
      const games = await play("upper");
      games.forEach(judgeUpper);
      records.push(...games);
      (await play("lower")).forEach(judgeLower);
    }
  });
}

test("there were 1,000 games against upper bounds, and many left the line", (t) => {
  const plies = records.flatMap((it) => it.plies);
  const left = records.filter((it) => it.plies.some(({ line }) => !line || line.stop)).length;
  const won = records.filter((it) => it.plies.at(-1)?.ending).length;
  t.diagnostic(`${records.length} games of ${plies.length} positions: ${left} off the line, ${won} played to the end`);
  assert.ok(records.length >= 1000 && left > records.length / 3);
});
