// Opens the page that `ich render` writes in headless Chromium, and works it as a person would.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { type Box, contains, toSquare } from "../src/board/square";
import type { PageData } from "../src/page/data";
import { launch, SCREENS } from "./browser";
import { ich, scratch } from "./ich";

export const browser = await launch();
after(() => browser.close());

let [pages, visits] = [0, 0];

/** A page, rendered when it is first wanted. The source is for the file `-`. */
export function rendered(words: string | string[], source?: string) {
  const path = join(scratch, `${pages++}.html`);
  const list = typeof words === "string" ? words.split(" ") : words;
  return () => {
    if (!existsSync(path)) ich(["render", ...list, "-o", path], source);
    return path;
  };
}

export function dataOf(path: string): PageData {
  return JSON.parse(readFileSync(path, "utf8").split('id="data">')[1].split("</script>")[0]);
}

export class Reader {
  constructor(
    readonly page: Page,
    readonly isPhone: boolean,
  ) {}

  /** Waits for the board to be painted. */
  async settle(): Promise<void> {
    await this.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))");
  }

  async click(name: string): Promise<void> {
    const button = this.page.getByRole("button", { name, exact: true }).first();
    await (this.isPhone ? button.tap() : button.click());
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async go(text: string): Promise<void> {
    await this.page.locator(".finder input").fill(text);
    await this.press("Enter");
  }

  /** Only what is not hidden. */
  async text(selector: string): Promise<string> {
    await this.settle();
    return this.page.locator(selector).first().innerText();
  }

  status(): Promise<string> {
    return this.text(".board .bar [role=status]");
  }

  async canvas(name: "window" | "names" | "corner"): Promise<string> {
    await this.settle();
    return (await this.page.locator(".board canvas").getAttribute(`data-${name}`)) ?? "";
  }

  async view(): Promise<Box> {
    const [low, high] = (await this.canvas("window")).split(":").map((corner) => toSquare(corner.split(",")));
    return { low, high };
  }

  async sees(...square: number[]): Promise<boolean> {
    return contains(await this.view(), toSquare(square));
  }

  /** How many pixels of the board have the colour of such an arrow. */
  async ink(colour: "red" | "blue"): Promise<number> {
    await this.settle();
    const channel = ["red", "green", "blue"].indexOf(colour);
    return this.page.locator(".board canvas").evaluate((canvas: HTMLCanvasElement, channel) => {
      const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
      copy?.drawImage(canvas, 0, 0);
      const bytes = copy?.getImageData(0, 0, canvas.width, canvas.height).data ?? [];
      let pixels = 0;
      for (let at = 0; at < bytes.length; at += 4) {
        const others = Math.max(bytes[at + ((channel + 1) % 3)], bytes[at + ((channel + 2) % 3)]);
        if (bytes[at + channel] > others + 40) pixels++;
      }
      return pixels;
    }, channel);
  }

  /** Whether all of an element is on the screen, with nothing over it. */
  isInSight(selector: string): Promise<boolean> {
    return this.page
      .locator(selector)
      .first()
      .evaluate((element) => {
        const { left, top, right, bottom } = element.getBoundingClientRect();
        const found = [left + 4, right - 4].flatMap((x) =>
          [top + 4, bottom - 4].map((y) => document.elementFromPoint(x, y)),
        );
        return found.every((it) => element.contains(it));
      });
  }
}

/** A test on each screen. It also fails on a console error, a request, or a page wider than the screen. */
export function onEachScreen(name: string, file: () => string, body: (reader: Reader) => Promise<void>): void {
  for (const screen of ["desktop", "phone"] as const) {
    test(`${name} (${screen})`, async () => {
      // A new address each time, or the browser would restore the last visit.
      const url = `${pathToFileURL(file())}?${visits++}`;
      const { page, complaints } = await tab(screen);
      complaints.length = 0;
      await page.goto(url);
      await body(new Reader(page, screen === "phone"));
      const width = await page.evaluate(() => document.documentElement.scrollWidth);
      assert.ok(width <= SCREENS[screen].viewport.width, `${width} pixels wide`);
      assert.deepEqual(complaints, [`request: ${url}`]);
    });
  }
}

const tabs = new Map<string, { page: Page; complaints: string[] }>();

/** One tab serves each screen, since a new one costs more than most tests. */
async function tab(screen: keyof typeof SCREENS) {
  const known = tabs.get(screen);
  if (known) return known;
  const context = await browser.newContext(SCREENS[screen]);
  context.setDefaultTimeout(15_000);
  const [page, complaints] = [await context.newPage(), [] as string[]];
  page.on("console", (message) => complaints.push(`${message.type()}: ${message.text()}`));
  page.on("pageerror", (error) => complaints.push(`${error}`));
  page.on("request", (request) => complaints.push(`request: ${request.url()}`));
  tabs.set(screen, { page, complaints });
  return { page, complaints };
}
