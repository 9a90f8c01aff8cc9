// The playground, as a person uses it. `build-site` must have run.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe } from "node:test";
import { deflateSync } from "node:zlib";
import { ich, scratch } from "./ich";
import { site, type Visitor, visit } from "./visitor";

const BOTH = ["desktop", "phone"] as ["desktop", "phone"];
const DESKTOP = ["desktop"] as ["desktop"];

const LADDER = readFileSync("../examples/ladder.ich", "utf8");

const NET = `position net {
    white to move
    place black king at (0, 0)
    place white rook at (-6, 1), (-6, -1), (-4, 3)
}
claim net has value 1 {
    white rook (-4, 3) -> (-4, 0) check
    mate
}
`;

const PARTS = "/// Two rooks that shut a rank.\ngadget fence { place white rook at (-6, 1), (-6, -1) }\n";
const FENCED = `use parts::fence\n${NET.replace("white rook at (-6, 1), (-6, -1),", "fence\n place white rook at")}`;

const MARKUP = `</pre><img src=x onerror="document.title='run'"><script>alert(1)</script>`;

const linkTo = (json: string | Buffer) => `${site.url}#${deflateSync(json).toString("base64url")}`;

const editorText = (visitor: Visitor) => visitor.page.locator(".cm-content").innerText();

async function pieceAt(visitor: Visitor, square: string): Promise<string> {
  await visitor.go(square);
  return visitor.status();
}

describe("writing", () => {
  visit("the board, the colours and the verdict follow the text", BOTH, async (visitor) => {
    assert.match(await visitor.load(NET), /^Proved net has value 1/);
    await visitor.see(".cm-content .ich-keyword", "position");
    await visitor.see(".cm-content .ich-piece", "rook");

    await visitor.type("position two { black to move  place white queen at (1, 7) }");
    await visitor.see(".below", "Position");
    assert.equal(await pieceAt(visitor, "1, 7"), "(1, 7) white queen");

    await visitor.type("\nposition three { place white roock at (0, 0) }");
    await visitor.see(".problems", /Line 11.*roock/s);
    await visitor.see(".stale", "The board is out of date");
    assert.match(await visitor.verdicts(), /^1 error/);
    assert.equal(await visitor.page.locator(".cm-lintRange-error").innerText(), "roock");
    assert.equal(await pieceAt(visitor, "1, 7"), "(1, 7) white queen");
  });

  visit("hover, completion, definition and formatting", DESKTOP, async (visitor) => {
    await visitor.upload({ "parts.ich": PARTS, "main.ich": FENCED });
    await visitor.see(".status", "Proved net has value 1");
    await visitor.page.locator(".ich-gadget").last().hover();
    await visitor.see(".cm-tooltip", /gadget fence.*Two rooks that shut a rank\..*R/s);

    await visitor.type("position p {white to move\nplace ");
    await visitor.page.keyboard.type("fen");
    await visitor.see(".cm-tooltip-autocomplete", "fence");
    await visitor.page.locator(".cm-tooltip-autocomplete li").first().click();
    await visitor.click("Format");
    await visitor.see(".notice", "syntax error");
    await visitor.type("}");
    await visitor.click("Format");
    await visitor.see(".cm-line", /^position p \{$/);
    assert.equal(
      (await visitor.download("This file"))[1],
      ich(["fmt", "-"], `${FENCED}position p {white to move\nplace fence}`).stdout,
    );

    await visitor.page.locator(".ich-gadget").last().click();
    await visitor.click("Definition");
    await visitor.see(".cm-activeLine", "gadget fence");
    await visitor.click("Back to main.ich");
    await visitor.see(".cm-content", "claim net");
  });

  visit("a click on a piece leads to the line that placed it", BOTH, async (visitor) => {
    await visitor.upload({ "main.ich": FENCED, "parts.ich": PARTS });
    await visitor.see(".status", "Proved net");
    await visitor.touch(-4, 3);
    await visitor.see(".cm-activeLine", "place white rook at (-4, 3)");
    await visitor.touch(-6, -1);
    await visitor.see(".elsewhere", "Placed at parts.ich:2");
    assert.equal(await visitor.text(".elsewhere mark"), "(-6, -1)");
    await visitor.click("Open it");
    await visitor.see(".cm-activeLine", "gadget fence");
  });

  visit("a gadget that is drawn becomes a diagram with the same pieces", BOTH, async (visitor) => {
    await visitor.load(NET);
    await visitor.click("Draw");
    await visitor.click("black knight");
    for (const square of [
      [-3, 2],
      [-1, 1],
      [-2, 1],
      [-2, 1],
    ])
      await visitor.touch(...square);
    await visitor.click("white queen");
    await visitor.touch(-3, 0);
    await visitor.page.reload();
    await visitor.verdicts();
    await visitor.click("Draw");
    await visitor.click("Add to the file");
    await visitor.type("position p { black to move  place drawn }");
    await visitor.see(".finder", "drawn");
    const { pieces } = JSON.parse((await visitor.download("Position as JSON"))[1]);
    const same = "position p { black to move place black knight at (-3, 2), (-1, 1) place white queen at (-3, 0) }";
    assert.deepEqual(pieces, JSON.parse(ich(["compile", "-", "--format=json"], same).stdout).pieces);
  });

  visit("work survives a reload, and a link carries it with its modules and its game", BOTH, async (visitor) => {
    await visitor.upload({ "main.ich": FENCED, "parts.ich": PARTS });
    await visitor.see(".status", "Proved net");
    await visitor.type("// ω 王");
    await visitor.tab("Play");
    await visitor.see(".commentary", "Black is checkmated");
    await visitor.page.reload();
    await visitor.see(".scoresheet", "white rook (-4, 3) -> (-4, 0)");
    const [link, stored] = [await visitor.copied("Share"), await visitor.stored()];
    assert.equal(stored["ich:file:main.ich"], `${FENCED}// ω 王`);

    await visitor.page.evaluate("localStorage.clear()");
    await visitor.page.goto("about:blank");
    await visitor.page.goto(link);
    await visitor.see(".commentary", "Black is checkmated");
    assert.deepEqual(await visitor.stored(), stored);
  });

  visit("an example that is edited can be put back", DESKTOP, async (visitor) => {
    await visitor.open("examples/ladder.ich");
    await visitor.type("oops");
    assert.equal(await visitor.page.locator("header option:checked").textContent(), "ladder.ich (edited)");
    visitor.page.once("dialog", (dialog) => dialog.accept());
    await visitor.choose("File", "Discard your edits…");
    await visitor.see(".status", "Conditional ladder has value ω");
    assert.deepEqual([(await visitor.download("This file"))[1], await visitor.stored()], [LADDER, {}]);
  });

  visit("each download is what the command line writes", DESKTOP, async (visitor) => {
    await visitor.verdicts();
    const window = `--window=${(await visitor.canvas("window")).replace(/,0(:|$)/g, "$1")}`;
    const commands = {
      "Position as JSON": ["compile", "--format=json"],
      "Position as ICN": ["compile", "--format=icn", window],
      "View as SVG": ["render", "--format=svg", window],
      "View as TikZ": ["render", "--format=tikz", window],
    };
    for (const [item, words] of Object.entries(commands)) {
      assert.equal((await visitor.download(item))[1], ich([...words, "examples/door.ich"]).stdout, item);
      if (item.endsWith("ICN")) await visitor.see(".notice", "the cut frees").then(() => visitor.click("Close"));
    }
    const [name, proof] = await visitor.download("Proofs");
    writeFileSync(join(scratch, name), proof);
    assert.match(ich(["verify", join(scratch, name)]).stdout, /^verified/);

    assert.match(await visitor.load(proof, name), /^Verified/);
    await visitor.tab("Read");
    await visitor.see(".read", /The kernel has checked this.*at most ω/s);
    await visitor.upload({ "cut.proof": proof.slice(0, 5000) });
    await visitor.see(".status", "cut.proof:");
  });
});

describe("playing", () => {
  visit("a proof answers each move, and its bound falls to mate", BOTH, async (visitor) => {
    await visitor.tab("Play");
    await visitor.see(".values", /^Proved: at most ω/);
    await visitor.touch(0, 4);
    await visitor.idle();
    await visitor.touch(0, 7);
    await visitor.see(".scoresheet", /black rook \(0, 4\) -> \(0, 7\)7white pawn .* takes \(0, 7\)6/);
    for (let bound = 6; bound > 0; ) {
      await visitor.click("Move for me");
      await visitor.idle();
      const next = Number(await visitor.text(".values output"));
      assert.ok(next < bound, `${next} after ${bound}`);
      bound = next;
    }
    await visitor.see(".commentary", "Black is checkmated");
  });

  visit("a typed promotion chooses its piece, and the move rule draws", DESKTOP, async (visitor) => {
    await visitor.load("w 0/1 1 (8|1) P3,7|K0,0|k9,9", "ending.icn");
    await visitor.tab("Play");
    await visitor.move("3, 7 > 3, 8 = N");
    await visitor.move("9, 9 > 9, 10");
    await visitor.see(".commentary", "The move rule draws the game.");
    await visitor.see(".scoresheet", "(3, 8) = N");
  });

  visit("a piece moves by a drag, by the keys, and to any distance", DESKTOP, async (visitor) => {
    await visitor.tab("Play");
    const [from, to] = [await visitor.pixel(0, 4), await visitor.pixel(0, 9)];
    await visitor.page.mouse.move(from.x, from.y);
    await visitor.page.mouse.down();
    await visitor.page.mouse.move(to.x, to.y, { steps: 5 });
    await visitor.page.mouse.up();
    await visitor.see(".scoresheet", "black rook (0, 4) -> (0, 9)");

    await visitor.click("Start");
    await visitor.idle();
    await visitor.go("0, 4");
    await visitor.press("Enter", "Shift+ArrowUp", "Enter");
    await visitor.see(".scoresheet", "black rook (0, 4) -> (0, 14)");

    await visitor.press("p");
    await visitor.move("0, 4 > 0, 10^30");
    assert.equal(await visitor.text(".values output"), "9".repeat(30));
    assert.ok(await visitor.page.getByRole("button", { name: "0,4>0,9" }).isVisible());

    await visitor.move("0, 0 > 5, 5");
    await visitor.see(".play .problem", "Illegal move");
  });

  visit("the proof of the lower bound plays Black", DESKTOP, async (visitor) => {
    await visitor.tab("Play");
    await visitor.labelled("You play").selectOption("white");
    await visitor.see(".commentary", "White to move. Black's moves come from the proof");
    const before = BigInt(await visitor.text(".values output"));
    await visitor.move("-8, 0 > -9, 0");
    await visitor.see(".values", /^Proved: at least/);
    assert.equal(await visitor.page.locator(".scoresheet li").count(), 3);
    assert.ok(before >= 3n);
  });

  visit("a line is followed until it is left, and what follows becomes a side line", BOTH, async (visitor) => {
    await visitor.open("examples/ladder.ich");
    await visitor.see(".status", "Conditional");
    await visitor.tab("Play");
    await visitor.move("5, 6 > 5, 26");
    await visitor.see(
      ".standing",
      /^Rest of the author's line 20Black to move, in check\. You are on the author's line/,
    );
    await visitor.click("Back");
    await visitor.move("5, 6 > 5, 7");
    await visitor.see(".commentary", "You left the line at half-move 1");
    assert.equal(await visitor.text(".values"), "");

    await visitor.click("Solve");
    await visitor.see(".answer", /White (mates in|cannot force mate)/);
    await visitor.labelled("To").fill("9, 20");
    await visitor.click("Reach");
    await visitor.see(".answer", /black rook.*9, ?20/s);
    await visitor.click("Fight");
    await visitor.see(".answer pre", /White|Black/);

    await visitor.move("6, 4 > 6, 5");
    const side = await visitor.copied("Copy as a side line");
    assert.match(
      side,
      /ladder\.ich:\d+\.\n {4}black rook \(5, 6\) -> \(5, 7\)\n {4}white rook \(6, 4\) -> \(6, 5\) check\n/,
    );
    const text = LADDER.split("expect conditional")[0].replace("(5, 6 + 2n)", `(5, 6 + 2n) ${side}`);
    assert.match(await visitor.load(text), /^Conditional/);
  });

  visit("a jump is made square by square", BOTH, async (visitor) => {
    await visitor.open("examples/draughts/baits.ich");
    await visitor.see(".status", "Proved many");
    await visitor.tab("Play");
    await visitor.labelled("Against").selectOption("0");
    await visitor.see(".scoresheet", "red man (2, -2) -> (1, -1)");
    await visitor.touch(0, 0);
    await visitor.touch(2, -2);
    await visitor.see(".commentary", "Black has no move, and has lost");
  });

  visit("a parameter is set, and a tree is unfolded where one looks", DESKTOP, async (visitor) => {
    await visitor.open("examples/wall.ich");
    await visitor.see(".status", "Proved wall");
    await visitor.tab("Play");
    await visitor.labelled("k =").fill("3");
    await visitor.press("Enter");
    await visitor.see(".values", /^Proved: at most ω·3/);

    await visitor.open("examples/trees/climbing-king.ich");
    await visitor.see(".values", /^Proved: at most ωω\+3/);
    await visitor.click("Move for me");
    await visitor.see(".values", /^Proved: at most ωω\+2/);
    await visitor.go("899, 899");
    await visitor.see(".board .bar", /\(899, 899\) red king/);
  });
});

describe("reading", () => {
  visit("the verdict comes first, and an open turn is shown on the board", BOTH, async (visitor) => {
    await visitor.open("examples/omega4.ich");
    await visitor.see(".status", "Conditional omega4 has value ω4");
    assert.ok(await visitor.isInSight(".status li"));
    await visitor.tab("Read");
    await visitor.see(".read .player", "Black to move");
    const titles = await visitor.page.locator(".ledger h3").allTextContents();
    assert.deepEqual(titles, ["Proved", "Verified", "Not covered", "Assumed"]);
    await visitor.click("Show");
    await visitor.see(".banner", "Black's open turn at examples/omega4.ich:33");
    assert.ok((await visitor.ink("blue")) > 100);
    await visitor.go("cannon(3)");
    assert.match(await visitor.status(), /cannon\(3\)/);
    assert.match(await visitor.canvas("names"), /cannon\(3\)/);
  });

  visit("a failure is shown on the board of its own position", DESKTOP, async (visitor) => {
    const wrong = NET.replace("(-4, 0) check", "(-4, 2) check");
    assert.match(
      await visitor.load(`${wrong}\nposition other { white to move place white pawn at (50, 50) }`),
      /^Failed/,
    );
    await visitor.tab("Read");
    await visitor.click("Show");
    await visitor.see(".banner", "The blue arrow is the move in question");
    assert.ok(await visitor.sees(-4, 2));
  });
});

describe("bad input", () => {
  /** The visitor has a file of their own, which must outlast the test. */
  const withWork = (name: string, body: (visitor: Visitor) => Promise<void>) =>
    visit(name, DESKTOP, async (visitor) => {
      await visitor.load(NET);
      await body(visitor);
      await visitor.page.reload();
      await visitor.open("own.ich");
      await visitor.see(".status", "Proved net");
      assert.equal((await visitor.stored())["ich:file:own.ich"], NET);
    });

  withWork("markup in a file or a link stays text", async (visitor) => {
    assert.match(await visitor.load(MARKUP, "<img src=x>.ich"), /error/);
    await visitor.see(".problems", "Line 1");
    const quoted = MARKUP.replaceAll('"', "'");
    const text = `/// ${MARKUP}\n${LADDER.split("expect conditional")[0]
      .replace(/^\/\/.*/gm, "")
      .trim()}`.replace("2n)", `2n) assume "${quoted}"`);
    await visitor.page.goto(linkTo(JSON.stringify({ path: "own.ich", files: { "own.ich": text } })));
    await visitor.see(".ledger q", quoted);
    await visitor.see(".read", MARKUP);
    assert.equal(await visitor.page.locator("body img, body script").count(), 0);
    assert.equal(await visitor.page.getByLabel("File", { exact: true }).inputValue(), "link/own.ich");
  });

  withWork("a link that is damaged or huge gives a message", async (visitor) => {
    const good = linkTo(JSON.stringify({ path: "a.ich", files: { "a.ich": NET } }));
    const links = {
      [good.slice(0, -20)]: "cut short",
      [`${site.url}#${encodeURIComponent(MARKUP)}`]: "damaged",
      [linkTo(Buffer.from('{"path":"\xE9.ich","files":{}}', "latin1"))]: "damaged",
      [linkTo(JSON.stringify({ path: "../a.ich", files: { "../a.ich": NET } }))]: "damaged",
      [linkTo(JSON.stringify({ path: "a.ich", files: { "a.ich": 1 } }))]: "damaged",
      [linkTo(JSON.stringify({ path: "a.ich", files: {} }))]: "no such file",
      [linkTo(Buffer.alloc(200_000_000, " "))]: "more than 8 MB",
    };
    for (const [link, words] of Object.entries(links)) {
      await visitor.page.goto(link);
      await visitor.see(".notice", words);
      await visitor.click("Close");
    }
    assert.deepEqual(Object.keys(await visitor.stored()), ["ich:file:own.ich"]);
  });

  withWork("a file in a broken encoding is refused, and one from Windows is read", async (visitor) => {
    await visitor.upload({ "good.ich": NET, "own.ich": Buffer.from(`${NET}// \xC9tude`, "latin1") });
    await visitor.see(".notice", "own.ich: line 10 is not UTF-8");
    await visitor.upload({ "big.ich": Buffer.alloc(8_000_001, " ") });
    await visitor.see(".notice", "larger than the limit of 8 MB");
    assert.deepEqual(Object.keys(await visitor.stored()), ["ich:file:own.ich"]);
    await visitor.upload({
      "own.ich": Buffer.from(`\uFEFF${NET.replaceAll("net", "wide").replaceAll("\n", "\r\n")}`, "utf16le"),
    });
    await visitor.see(".notice", "opened/");
    await visitor.see(".status", "Proved wide");
    await visitor.touch(0, 0);
    await visitor.see(".cm-activeLine", "place black king");
  });

  withWork("a huge loop or deep nesting gives a message", async (visitor) => {
    const loop = `gadget g(n) { if n > 0 { place g(n - 1)  place g(n - 1) at (2^n, 0) } }
      position p { white to move  place g(90) }`;
    assert.match(await visitor.load(loop, "loop.ich"), /error/);
    await visitor.see(".problems", /limit|steps/);
    assert.match(await visitor.load(LADDER.replace("n >= 1", "n >= 10^15"), "long.ich"), /^Conditional/);
    await visitor.tab("Read");
    await visitor.see(".read .note", "holds only the first 2000 half-moves");
    assert.match(await visitor.load(`let n = ${"(".repeat(100_000)}`, "deep.ich"), /error/);
    const nested = `position p { white to move place white pawn at (${"(".repeat(250)}1${")".repeat(250)}, 0) }`;
    assert.match(await visitor.load(nested, "nested.ich"), /makes no claim/);
  });

  withWork("typing goes on during a long check, and the check can be stopped", async (visitor) => {
    await visitor.load(`${NET}// One`, "first.ich");
    await visitor.open("examples/proofs/omega5.ich");
    await visitor.page.locator(".status progress[value]").waitFor();
    await visitor.type("// Still here");
    await visitor.see(".cm-content .ich-comment", "// Still here");
    await visitor.click("Stop");
    await visitor.see(".status", "The check was stopped, so there is no verdict");
  });

  withWork("two tabs keep each other's work", async (visitor) => {
    await visitor.load(NET, "second.ich");
    const other = await visitor.page.context().newPage();
    await other.goto(site.url);
    await other.locator(".cm-content").fill("// From the other tab");
    await visitor.see(".cm-content", "From the other tab");
    await other.close();
    assert.equal(await editorText(visitor), "// From the other tab");
  });
});
