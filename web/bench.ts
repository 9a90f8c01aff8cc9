// Measures the playground in headless Chromium, beside the release build of `ich`.
// docs/internals/speed.md says what each figure is.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import { serve } from "./serve";
import { launch, SCREENS } from "./test/browser";

const ICH = process.env.ICH ?? resolve("..", process.env.CARGO_TARGET_DIR ?? "target", "release/ich");
const EXAMPLE = "examples/omega4.ich";
const [EDITS, CHECKS] = [21, 5];

function report(name: string, samples: number[], unit: string): void {
  const sorted = samples.sort((a, b) => a - b).map((it) => it.toFixed(unit === "ms" ? 0 : 2));
  console.log(`${name}: ${sorted[sorted.length >> 1]} ${unit} (${sorted[0]} to ${sorted.at(-1)})`);
}

function nativeSeconds(): number {
  const script = 'TIMEFORMAT="%U %S"; { time ICH_CACHE= "$0" check "$1" > /dev/null; } 2>&1';
  const times = execFileSync("bash", ["-c", script, ICH, EXAMPLE], { cwd: "..", encoding: "utf8" });
  return times.split(" ").reduce((sum, it) => sum + Number(it), 0);
}

/** Milliseconds from a key to the next frame, and to the first frame that has the new position. */
async function edit(page: Page, file: number): Promise<[number, number]> {
  await page.keyboard.press("Shift+Home");
  await page.evaluate(`window.timed = new Promise((done) => {
    addEventListener("beforeinput", ({ timeStamp }) => {
      const since = () => performance.now() - timeStamp;
      const status = document.querySelector(".board .bar p");
      const [before, typed] = [status.textContent, new Promise((it) => requestAnimationFrame(() => setTimeout(() => it(since()))))];
      const observer = new MutationObserver(() => {
        if (status.textContent === before) return;
        observer.disconnect();
        setTimeout(async () => done([await typed, since()]));
      });
      observer.observe(status, { childList: true });
    }, { once: true, capture: true });
  }); 0`);
  await page.keyboard.insertText(`place white pawn at (${file}, 0)`);
  return page.evaluate("timed");
}

const files = readdirSync("dist", { withFileTypes: true }).filter((it) => it.isFile());
const bytes = files.reduce((sum, it) => sum + gzipSync(readFileSync(join("dist", it.name))).length, 0);
console.log(`first load, with gzip: ${(bytes / 1e6).toFixed(2)} MB`);

const [site, browser] = [await serve(), await launch()];
const page = await browser.newPage(SCREENS.desktop);
const system = await browser.newBrowserCDPSession();
const checked = () => page.locator(".status[data-state=done]").waitFor({ timeout: 0 });
/** All threads of the page's process count: the workers, the compiler and the board. */
async function browserSeconds(): Promise<number> {
  const { processInfo } = await system.send("SystemInfo.getProcessInfo");
  return processInfo.filter((it) => it.type === "renderer").reduce((sum, it) => sum + it.cpuTime, 0);
}
async function timedCheck(start: () => Promise<unknown>): Promise<number> {
  const before = await browserSeconds();
  await start();
  await page.locator(".status[data-state=checking]").waitFor();
  await checked();
  return ((await browserSeconds()) - before) / nativeSeconds();
}

await page.goto(site.url);
await checked();
const first = await timedCheck(() => page.getByLabel("File", { exact: true }).selectOption(EXAMPLE));
report("opening ω⁴ and its first check, to native CPU time", [first], "times");

// The cursor of the board rests on a square that every other edit fills.
const text = readFileSync(`../${EXAMPLE}`, "utf8");
await page.locator(".finder input").fill("-1000, 0");
await page.keyboard.press("Enter");
await page.locator(".cm-content").focus();
await page.keyboard.press("Control+Home");
const line = text.split("\n").findIndex((it) => it.includes(" to move"));
for (let down = 0; down < line; down++) await page.keyboard.press("ArrowDown");
for (const key of ["End", "Enter"]) await page.keyboard.press(key);
await checked();

const ratios = [];
for (let round = 0; round < CHECKS; round++) ratios.push(await timedCheck(() => page.keyboard.insertText(" ")));
report("a later check, to native CPU time", ratios, "times");

// Each edit comes while the check of the last one is running.
const times = [];
for (let round = 0; round < EDITS; round++) {
  times.push(await edit(page, -1000 + (round % 2)));
  await page.waitForTimeout(700);
}
report(
  "from a key to its frame",
  times.map(([typed]) => typed),
  "ms",
);
report(
  "from a key to the new board",
  times.map(([, drawn]) => drawn),
  "ms",
);
await browser.close();
site.close();
