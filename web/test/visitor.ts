// Opens the playground in headless Chromium, and works it as a person would.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import type { Locator, Page } from "playwright-core";
import { serve } from "../serve";
import { toSquare } from "../src/board/square";
import { SCREENS } from "./browser";
import { browser, Reader } from "./reader";

export const site = await serve();
after(() => site.close());

export class Visitor extends Reader {
  /** Waits until some text is in an element, and gives all its text. */
  async see(selector: string, text: string | RegExp): Promise<string> {
    const element = this.page.locator(selector).first();
    try {
      await this.page.locator(selector).filter({ hasText: text }).first().waitFor();
    } catch {
      assert.fail(
        `${selector} lacks ${text}: ${await element.innerText({ timeout: 100 }).catch(() => "it is absent")}`,
      );
    }
    return element.innerText();
  }

  /** Waits for the check, and gives its verdicts. */
  async verdicts(): Promise<string> {
    await this.page.locator(".status[data-state=done]").waitFor();
    return this.text(".status");
  }

  async open(example: string): Promise<void> {
    await this.page.getByLabel("File", { exact: true }).selectOption(example);
    await this.page.waitForFunction((name) => document.title.startsWith(name), example.replace(/^.*\//, ""));
  }

  async upload(files: Record<string, string | Buffer>): Promise<void> {
    const each = Object.entries(files).map(([name, text]) => ({ name, mimeType: "", buffer: Buffer.from(text) }));
    await this.page.locator("input[type=file][multiple]").setInputFiles(each);
  }

  /** Opens a file of the visitor's own, and waits for its verdicts. */
  async load(text: string, name = "own.ich"): Promise<string> {
    await this.upload({ [name]: text });
    await this.page.waitForFunction((name) => document.title.startsWith(name), name);
    return this.verdicts();
  }

  async tab(name: "Write" | "Play" | "Read"): Promise<void> {
    await this.page.getByRole("tab", { name }).click();
    if (name === "Play") await this.see(".commentary", /to move|checkmated|has lost/);
  }

  /** Waits for the page's answer. */
  async idle(): Promise<void> {
    await this.page.locator(".play[aria-busy=false]").waitFor();
    await this.settle();
  }

  /** Types at the end of the text. */
  async type(text: string): Promise<void> {
    await this.page.locator(".cm-content").focus();
    await this.press("Control+End");
    await this.page.keyboard.insertText(text);
  }

  /** Types a move, and waits for the answer. */
  async move(text: string): Promise<void> {
    await this.page.getByLabel("A move").fill(text);
    await this.press("Enter");
    await this.idle();
  }

  /** Where a square is on the screen. */
  async pixel(...square: number[]): Promise<{ x: number; y: number }> {
    const canvas = this.page.locator(".board canvas");
    await canvas.scrollIntoViewIfNeeded();
    const [{ low }, [scale, left, top]] = [await this.view(), (await this.canvas("corner")).split(",").map(Number)];
    const [file, rank] = toSquare(square).map((at, axis) => Number(at - low[axis]));
    const { x, y } = (await canvas.boundingBox()) ?? assert.fail("no board");
    return { x: x + left + (file + 0.5) * scale, y: y + top - (rank - 0.5) * scale };
  }

  /** Clicks a square, or taps it on a phone. */
  async touch(...square: number[]): Promise<void> {
    const { x, y } = await this.pixel(...square);
    await (this.isPhone ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
  }

  async choose(menu: string, item: string): Promise<void> {
    await this.click(`${menu} ▾`);
    await this.click(item);
  }

  /** The name and the text of what an item of the menu downloads. */
  async download(item: string): Promise<[string, string]> {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.choose("Download", item)]);
    return [file.suggestedFilename(), readFileSync(await file.path(), "utf8")];
  }

  /** What a button copies. */
  async copied(button: string): Promise<string> {
    await this.click(button);
    await this.see(".notice", "is copied");
    await this.click("Close");
    return this.page.evaluate("navigator.clipboard.readText()");
  }

  labelled(name: string): Locator {
    return this.page.locator("label", { hasText: new RegExp(`^${name}`) }).locator("input, select");
  }

  /** The user's files, as the browser has stored them. */
  stored(): Promise<Record<string, string>> {
    return this.page.evaluate(() =>
      Object.fromEntries(Object.entries(localStorage).filter(([key]) => key.startsWith("ich:file:"))),
    );
  }
}

type Screen = keyof typeof SCREENS;
type Body = (visitor: Visitor) => Promise<void>;

/** A test with nothing stored. It also fails on a console error, a request to another host, or a page wider than the screen. */
export function visit(name: string, screens: Screen[], body: Body): void {
  for (const screen of screens) {
    test(`${name} (${screen})`, async (t) => {
      const context = await browser.newContext({
        ...SCREENS[screen],
        permissions: ["clipboard-read", "clipboard-write"],
      });
      t.after(() => context.close());
      context.setDefaultTimeout(90_000);
      const complaints: string[] = [];
      context.on("console", (message) => complaints.push(`${message.type()}: ${message.text()}`));
      context.on("weberror", (error) => complaints.push(`${error.error()}`));
      context.on(
        "request",
        (it) =>
          it
            .url()
            .replace(/^blob:/, "")
            .startsWith(site.url) || complaints.push(it.url()),
      );
      const page: Page = await context.newPage();
      await page.goto(site.url);
      await page.getByRole("tab").first().waitFor();
      await body(new Visitor(page, screen === "phone"));
      const width = await page.evaluate(() => document.documentElement.scrollWidth);
      assert.ok(width <= SCREENS[screen].viewport.width, `${width} pixels wide`);
      assert.deepEqual(complaints, []);
    });
  }
}
