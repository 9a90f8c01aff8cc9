// The page that `ich render` writes. It starts from src/render/viewer/page.html.

import "../theme.css";
import { Board } from "../board/board";
import { make } from "../dom";
import { type Entry, ledger, summary } from "../ledger/ledger";
import type { PageData } from "./data";
import { Finder } from "./finder";
import { bindKeys, keyHelp } from "./keys";
import { mainLine } from "./line";
import { Player } from "./player";
import { readScene } from "./scene";
import { themeButton } from "./theme";
import "./page.css";

const data: PageData = JSON.parse(document.getElementById("data")?.textContent ?? "");
const line = mainLine(data);
const board = new Board(line, { art: data.art, labelled: data.labelled });
const player = new Player(board, line);
const stage = make("main", {}, board.element, player.element);

// On a phone the panel lies below the board, which may have scrolled out of sight.
const showBoard = () => stage.scrollIntoView({ block: "nearest" });

function shower(entry: Entry) {
  const json = data.scenes[entry.verdict][entry.list][entry.at];
  if (!json) return undefined;
  return () => {
    player.showScene(readScene(data, line, entry, json));
    showBoard();
  };
}

const finder = new Finder(board, line.position, {
  beforeGadget: () => player.line.position !== line.position && player.closeScene(),
  onArrival: showBoard,
});
const panel = make(
  "aside",
  { tabIndex: 0, ariaLabel: "The ledger" },
  ledger(data.claims, shower),
  data.doc && make("section", {}, make("h2", {}, "The author's description"), make("p", {}, data.doc)),
  keyHelp(),
);

document.querySelector("header")?.append(
  themeButton(() => board.redraw()),
  summary(data.claims),
);
document.body.append(stage, finder.element, panel);
const presses = Object.entries(player.keys).map(([key, button]) => [key, () => button.click()]);
bindKeys(board, panel, { ...Object.fromEntries(presses), g: () => finder.focus() });

player.seek(data.ply);
board.fit();
if (!data.is_window_asked) player.follow();
