// The playground starts, proves and plays in Firefox.

import assert from "node:assert/strict";
import { test } from "node:test";
import { launch } from "puppeteer-core";
import { serve } from "../serve";
import { program } from "./browser";

test("Firefox checks a file, follows an edit and plays against the proof", async (t) => {
  const site = await serve();
  const browser = await launch({ browser: "firefox", executablePath: program("FIREFOX", "firefox", "firefox-esr") });
  t.after(() => browser.close().finally(site.close));
  const [page, complaints] = [await browser.newPage(), [] as string[]];
  page.on("pageerror", (error) => complaints.push(`${error}`));
  page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
  const see = (selector: string, text: string) =>
    page.waitForSelector(`${selector} ::-p-text(${text})`, { timeout: 120_000 });

  await page.setViewport({ width: 1280, height: 800 });
  await page.goto(site.url);
  await see(".status", "shaft has value");
  await page.focus(".cm-content");
  await page.keyboard.type("let edited = 1\n");
  await see(".cm-content .ich-declaration", "edited");
  await page.click("[role=tab]:nth-child(2)");
  await see(".commentary", "from the proof");
  await page.type("[aria-label='A move']", "0, 4 > 0, 1000\n");
  await see(".values", "999");
  assert.deepEqual(complaints, []);
});
