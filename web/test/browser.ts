// Headless Chromium, and the sizes of screen that the pages are tested at.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

export const SCREENS = {
  desktop: { viewport: { width: 1280, height: 800 } },
  phone: { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true },
};

/** The program that a variable names, or else the first of these on the PATH. */
export function program(variable: string, ...names: string[]): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env[variable] ?? onPath.find((it) => existsSync(it));
  assert.ok(path, `put ${names[0]} on the PATH, or name it in $${variable}`);
  return path;
}

/** A key that is pressed during a smooth scroll can be lost. */
const FLAGS = ["--disable-gpu", "--disable-quic", "--disable-smooth-scrolling"];

export const launch = () => chromium.launch({ executablePath: program("CHROMIUM", "chromium"), args: FLAGS });
