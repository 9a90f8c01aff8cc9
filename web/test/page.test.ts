// The page that `ich render` writes. It is one file, so that one browser serves all its tests.

import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { Position } from "../src/board/position";
import { size, toSquare } from "../src/board/square";
import { ich, scratch } from "./ich";
import { dataOf, onEachScreen, rendered } from "./reader";

const MARKUP = String.raw`</script><!-- <img src=x onerror=alert(1)> & \ "ω^4" 王`;

const DRIFT = `/// ${MARKUP}
position drift {
    black to move
    place black rook at (0, 0)
    place white pawn at (5, 0)
}
claim drift delays ω {
    black chooses n >= 1
    black rook (0, 0) -> (0, n) assume "<b>It</b> has nothing better. </script>"
    white pawn (5, 0) -> (5, 1)
    for k in 0..n {
        black rook (-k, n) -> (-k - 1, n)
        white pawn (5, k + 1) -> (5, k + 2)
    }
}`;

/** The pawn comes to the void only if the rook has gone far enough. */
const BLOCKED = DRIFT.replace("(5, 0)\n}", "(5, 0)\n place void at (5, 4)\n place white pawn at (9, 0)\n}");

const ASIDE = readFileSync("../examples/ladder.ich", "utf8")
  .split("expect conditional")[0]
  .replace(
    "(5, 6 + 2n)",
    `(5, 6 + 2n) otherwise {
        black rook (5, 6) -> (5, 9)
        white rook (6, 4) -> (6, 5) check
        assume value 5
    }`,
  );

const ARROWS = `position arrows {
    white to move
    arrow (-10^30, 0) -> (0, 0)
    for k in 0.. { arrow (1000 + 100k, -500) -> (1000 + 100k, 500) }
}`;

const omega4 = rendered("examples/omega4.ich --seed=7");
const figure1 = rendered("examples/evans-hamkins/figure1.ich");
const stairway = rendered("examples/small/stairway.ich --set=n=3");
const ladder = rendered("examples/ladder.ich --choose=n=40");
const drift = rendered(["-", "--caption", MARKUP], DRIFT);

describe("the ledger", () => {
  onEachScreen("the verdict is in sight at once, above any value", omega4, async (reader) => {
    const where = reader.isPhone ? "header .verdicts li" : ".ledger h2";
    assert.equal(await reader.text(where), "Conditional omega4 has value ω4");
    assert.ok(await reader.isInSight(where));
    assert.match(await reader.text(".ledger h2 + p"), /^This is not proved\./);
  });

  onEachScreen("what is proved, verified, not covered and assumed is kept apart", ladder, async (reader) => {
    const titles = ["Proved", "Verified", "Not covered", "Assumed"];
    assert.deepEqual(await reader.page.locator(".ledger h3").allTextContents(), titles);
    const parts = await Promise.all(titles.map((title) => reader.text(`[aria-label="${title}"]`)));
    assert.match(parts[0], /upper bound: the value is at most ω/);
    assert.doesNotMatch(parts[0], /lower/);
    assert.match(parts[1], /Each move of the line is legal[\s\S]*Lemmas: .*rook-checks/);
    const [claim] = JSON.parse(ich(["check", "examples/ladder.ich", "--explain", "--format=json"]).stdout).claims;
    const uncovered: string[] = claim.open.flatMap((turn: { uncovered: string[] }) => turn.uncovered);
    assert.ok(uncovered.length >= 3 && uncovered.every((text) => parts[2].includes(text)));
    assert.deepEqual(
      parts.map((text) => text.includes("If White stops checking")),
      [false, false, false, true],
    );
    assert.match(parts[3], /Nothing has checked them/);
  });

  onEachScreen("a value is said to be the line's, for the smallest parameter", figure1, async (reader) => {
    assert.match(await reader.text(".value"), /^Value of the rest of this line\s+1$/);
    assert.equal(await reader.text(".note"), "Shown for n = 1, the smallest value allowed.");
    assert.match(await reader.text("header .verdicts"), /has value 17\s+for n = 17\s+Proved drive has value at most n/);
  });

  onEachScreen("a click on an open turn shows the board before it", rendered("examples/ladder.ich"), async (reader) => {
    await reader.page.getByText("white queen (4, 3 + 2k)").click();
    assert.match(await reader.text(".banner"), /^White's open turn at examples\/ladder\.ich:\d+\./);
    assert.equal(await reader.status(), "(4, 3) white queen");
    assert.ok(await reader.isInSight("canvas"));
    const withArrow = await reader.ink("blue");
    await reader.click("Close");
    assert.ok(withArrow > (await reader.ink("blue")) + 50);
  });

  onEachScreen("an open turn that the page's play skips is shown in another", figure1, async (reader) => {
    await reader.page.locator("article").last().getByText("white queen (-1, y - 3)").click();
    assert.match(await reader.text(".banner"), /roller\.ich:\d+, with n = [2-9]/);
    assert.match(await reader.status(), /white queen$/);
    await reader.click("Main line");
    assert.match(await reader.text(".note"), /n = 1, the smallest/);
  });

  onEachScreen("every open turn of ω⁴ can be shown, however late", omega4, async (reader) => {
    assert.equal(await reader.page.locator(".shows").count(), dataOf(omega4()).claims[0].open.length);
    await reader.page.getByText("more open turns").click();
    await reader.page.locator(".shows").last().click();
    assert.match(await reader.text(".note"), /^Only the pieces near the move are drawn/);
    assert.match(await reader.status(), /white|black/);
  });

  onEachScreen("an open turn in a side line can be shown", rendered("- --effort=0", ASIDE), async (reader) => {
    await reader.page.locator(".shows", { hasText: "assume value 5" }).first().dispatchEvent("click");
    assert.match(await reader.text(".move"), /^2 of 2. White rook/);
    await reader.go("5, 9");
    assert.equal(await reader.status(), "(5, 9) black rook");
  });

  onEachScreen("a click on a failure shows its witness", rendered("-", BLOCKED), async (reader) => {
    assert.match(await reader.text(".ledger h2"), /^Failed drift delays ω/);
    assert.equal(await reader.page.locator(".part.proved, .part.verified").count(), 0);
    await reader.click("Show");
    assert.match(await reader.text(".banner"), /with n = \d+/);
    assert.match(await reader.text(".move"), /^7 of 7\. Black rook/);
    assert.match(await reader.status(), /^\(5, [34]\)/);
    await reader.go("5, 3");
    assert.equal(await reader.status(), "(5, 3) white pawn");
  });

  onEachScreen("the open turns scroll by keyboard", omega4, async (reader) => {
    const more = reader.page.getByText("more open turns");
    await more.focus();
    await reader.press("Enter");
    const view = await reader.view();
    for (const key of ["ArrowDown", "PageDown", "End"]) {
      const top = (await more.boundingBox())?.y ?? 0;
      await reader.press(key);
      await reader.page.waitForFunction(
        (top) => (document.querySelector(".ledger summary")?.getBoundingClientRect().top ?? top) < top - 20,
        top,
      );
    }
    assert.deepEqual([await reader.view(), await reader.text(".move")], [view, "Black to move."]);
  });

  onEachScreen("users' text stays text", drift, async (reader) => {
    assert.equal(await reader.text("h1"), MARKUP);
    assert.ok((await reader.text("aside")).includes(MARKUP));
    assert.equal(await reader.text("q"), "<b>It</b> has nothing better. </script>");
    await reader.go("<img src=x>(1)");
    assert.equal(await reader.page.locator("b, img").count(), 0);
  });
});

describe("Go", () => {
  onEachScreen("it keeps brackets, and Escape leaves it", ladder, async (reader) => {
    await reader.go("2+7*3, -(2+7*3)");
    assert.equal(await reader.status(), "(23, -23)");
    await reader.go("1, 2, 3");
    assert.match(await reader.text(".problem"), /^Write a square/);
    await reader.press("Escape", "g", "n", "Escape", "n");
    assert.equal(await reader.page.locator(".finder input").inputValue(), "n");
    assert.match(await reader.text(".move"), /^1 of/);
  });

  onEachScreen("gadgets are labelled, listed and found", omega4, async (reader) => {
    assert.match(await reader.canvas("names"), /throne-room.*tower\(\d+\)/);
    await reader.click("gateway(1)");
    assert.match(await reader.status(), /gateway\(1\)/);
    await reader.go("cannon(3)");
    assert.match(await reader.status(), /of cannon-battery › cannon\(3\)/);
    assert.match(await reader.canvas("names"), /cannon\(3\)/);
    assert.ok(await reader.isInSight("canvas"));
    await reader.go("gate(10^20, 7)");
    assert.match(await reader.status(), /› gate\(100000000000000000000, 7\)/);
    await reader.go("cannon(0)");
    assert.equal(await reader.text(".problem"), "This position has no cannon(0).");
    await reader.click("Names");
    assert.equal(await reader.canvas("names"), "");
  });
});

describe("the board", () => {
  test("it agrees with `ich compile` far out", () => {
    const position = new Position(dataOf(omega4()));
    const far = 10n ** 20n;
    for (const middle of [
      [0n, 0n],
      [3n * far, 3n * far],
      [-8n * far, -8n * far],
    ]) {
      const [low, high] = [-30n, 30n].map((by) => middle.map((at) => at + by));
      const { pieces } = JSON.parse(ich(["compile", "examples/omega4.ich", `--window=${low}:${high}`]).stdout);
      const found: string[] = [];
      position.each({ low: toSquare(low), high: toSquare(high) }, ([x, y], piece) => found.push(`${piece} ${x},${y}`));
      const expected = pieces.map(({ piece, at }: { piece: string; at: string[] }) => `${piece} ${at}`);
      assert.ok(found.length > 50);
      assert.deepEqual(found.sort(), expected.sort());
    }
  });

  onEachScreen("the label follows the layer, one at a time", stairway, async (reader) => {
    await reader.click("Layer above");
    await reader.click("Layer above");
    await reader.click("Next");
    assert.match(await reader.status(), /^Layer z = -1 · \(0, -1, -1\) white pawn/);
    await reader.click("Next");
    assert.match(await reader.status(), /^Layer z = 1 · \(0, 1, 1\) black king/);
    await reader.click("Layer above");
    assert.match(await reader.status(), /^Layer z = 2 · \(0, 1, 2\)/);
    await reader.press("PageDown", "PageDown");
    assert.match(await reader.status(), /^Layer z = 0 /);
    assert.equal((await reader.view()).low[2], 0n);
  });

  onEachScreen("the cursor keeps up with Fit and with a step", ladder, async (reader) => {
    const home = await reader.view();
    await reader.go("500, 500");
    await reader.click("Fit");
    await reader.press("ArrowLeft");
    assert.deepEqual(await reader.view(), home);
    await reader.click("Next");
    await reader.press("ArrowLeft");
    assert.equal(await reader.status(), "(4, 86)");
    assert.ok(await reader.sees(5, 86));
  });

  onEachScreen("a long label hides no button", omega4, async (reader) => {
    await reader.go("1 + 3*10^20, 13 + 3×10^20");
    assert.match(await reader.status(), /black rook of tower\(100000000000000000000\)/);
    for (const title of ["Zoom in (+)", "Zoom out (-)", "The first view (0)"]) {
      assert.ok(await reader.isInSight(`[title="${title}"]`), title);
    }
    const [before] = size(await reader.view());
    await reader.click("Zoom out");
    assert.ok(size(await reader.view())[0] > before);
  });

  onEachScreen("an arrow is drawn wherever its ends are", rendered("- --window=-5,-5:5,5", ARROWS), async (reader) => {
    for (const square of ["0, 0", "-10^20, 0", "1200, 500", "1200, 0"]) {
      await reader.go(square);
      assert.ok((await reader.ink("red")) > 200, square);
    }
    await reader.go("50, 0");
    assert.equal(await reader.ink("red"), 0);
  });

  onEachScreen("it pans, zooms and takes a tap", ladder, async (reader) => {
    const { page, isPhone } = reader;
    const home = await reader.view();
    if (isPhone) {
      const session = await page.context().newCDPSession(page);
      const swipe = async (...steps: number[][]) => {
        for (const [at, xs] of [...steps, []].entries()) {
          const type = at === 0 ? "touchStart" : xs.length ? "touchMove" : "touchEnd";
          await session.send("Input.dispatchTouchEvent", { type, touchPoints: xs.map((x, id) => ({ x, y: 200, id })) });
        }
      };
      await swipe([100], [200], [300]);
      assert.ok((await reader.view()).low[0] < home.low[0] - 2n);
      await swipe([50, 300], [50, 200], [50, 120]);
    } else {
      await page.mouse.move(100, 200);
      await page.mouse.down();
      await page.mouse.move(400, 200);
      await page.mouse.up();
      assert.ok((await reader.view()).low[0] < home.low[0] - 2n);
      await page.mouse.wheel(0, 500);
      await reader.settle();
    }
    assert.ok(size(await reader.view())[0] > 2 * size(home)[0]);
    await reader.go("5, 5");
    await reader.press("ArrowUp");
    await (isPhone ? page.tap("canvas") : page.click("canvas"));
    assert.equal(await reader.status(), "(5, 5) black king");
  });

  onEachScreen("it follows the theme", ladder, async (reader) => {
    const paper = () => reader.page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const light = await paper();
    await reader.page.emulateMedia({ colorScheme: "dark" });
    await reader.page.waitForSelector("[data-theme=dark]");
    assert.notEqual(await paper(), light);
    await reader.click("Theme");
    assert.equal(await paper(), light);
    await reader.page.emulateMedia({ colorScheme: "light" });
  });
});

describe("the play", () => {
  const wall = ["examples/wall.ich", "--set=k=3", "--seed=2"];

  onEachScreen("it counts down to mate as `ich play` does", rendered([...wall, "--effort=0"]), async (reader) => {
    const { values, choices } = JSON.parse(ich(["play", ...wall, "--format=json"]).stdout);
    assert.equal(await reader.text(".note"), "Shown for k = 3, as set.");
    const shown = await reader.page.locator("[title$='(N)']").evaluate((next: HTMLElement, length) => {
      return Array.from({ length }, () => [document.querySelector("output")?.textContent, next.click()][0]);
    }, values.length);
    assert.deepEqual(
      shown,
      values.map((value: string) => value.replaceAll("^", "")),
    );
    assert.match(await reader.text(".move"), /checkmate/);
    await reader.press("Home");
    for (const choice of choices) {
      const [{ name, value }] = choice.choices;
      await reader.press("c");
      assert.ok((await reader.text(".move")).includes(`${name} = ${value}`));
    }
    assert.ok(await reader.page.getByText("Next choice", { exact: true }).isDisabled());
  });

  onEachScreen("Start pauses, and brings the view back", ladder, async (reader) => {
    const home = await reader.view();
    await reader.click("End");
    assert.notDeepEqual(await reader.view(), home);
    await reader.click("Start");
    await reader.click("Play");
    await reader.page.getByText(/^\d+ of/).waitFor();
    await reader.click("Start");
    await reader.page.waitForTimeout(600);
    assert.deepEqual([await reader.text(".move"), await reader.text("[title$='(A)']")], ["Black to move.", "Play"]);
    assert.deepEqual(await reader.view(), home);
  });

  const late = "examples/ladder.ich --choose=n=40 --ply=1";

  onEachScreen("--window holds with --ply", rendered(`${late} --window=-60,-60:-50,-50`), async (reader) => {
    assert.match(await reader.text(".move"), /^1 of/);
    assert.ok((await reader.sees(-60, -60)) && (await reader.sees(-50, -50)));
  });

  onEachScreen("--ply alone opens on the move", rendered(late), async (reader) => {
    assert.ok(await reader.sees(5, 86));
  });

  onEachScreen("a long play makes a small page, which says so", omega4, async (reader) => {
    assert.ok(statSync(omega4()).size < 600_000, `${statSync(omega4()).size} bytes`);
    assert.equal(await reader.text(".note"), "The page holds only the first 2000 half-moves.");
    await reader.click("End");
    assert.doesNotMatch(await reader.text(".move"), /mate/);
  });

  test("`render` warns of a play that it cuts short", () => {
    const path = join(scratch, "long.html");
    assert.match(ich(["render", "-", "--choose=n=20000", "-o", path], DRIFT).stderr, /only the opening/);
    assert.ok(!/https?:/.test(readFileSync(path, "utf8")));
  });

  onEachScreen(
    "a jump takes what it passes over",
    rendered("examples/draughts/comb.ich --choose=n=3"),
    async (reader) => {
      await reader.click("Next");
      assert.match(await reader.text(".move"), /Black king \(0, 0\) jumps to \(4, 8\), taking 4 pieces\./);
      await reader.click("Next");
      assert.match(await reader.text(".move"), /Red man \(-1, -9\) jumps to \(1, -7\), taking \(0, -8\)\./);
      await reader.go("0, -8");
      assert.equal(await reader.status(), "(0, -8)");
    },
  );
});
