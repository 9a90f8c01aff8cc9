// The playground. It starts from index.html, and joins the parts.

import "../theme.css";
import { button, fill, make } from "../dom";
import { themeButton } from "../page/theme";
import { Checker } from "./checker";
import { downloads } from "./downloads";
import { Engine, wordsOf } from "./engine/engine";
import { FileBar } from "./filebar";
import { isGame, readLink, type SavedGame, writeLink } from "./link";
import { attempt, copy, notices } from "./notices";
import { PlayMode } from "./play/play";
import { isLibrary, Project } from "./project";
import { ReadMode } from "./read";
import { Stage } from "./stage";
import { recall, store } from "./storage";
import { Tabs } from "./tabs";
import { Editor } from "./write/editor";
import { WriteMode } from "./write/write";
import "./playground.css";

/** Milliseconds after which a job about an old text is stopped, rather than waited for. */
const PATIENCE = 700;

async function start(): Promise<void> {
  const module = await WebAssembly.compile(await (await fetch("engine.wasm")).arrayBuffer());
  // Each has a worker, so that neither typing nor a question waits for a check.
  const [quick, checking, asking] = [0, 1, 2].map(() => new Engine(module));
  const project = new Project(asking, await quick.run("examples", { files: {}, path: "" }, {}));
  const [checker, stage, editor] = [
    new Checker(project, checking),
    new Stage(project, quick),
    new Editor(project, quick),
  ];
  const write = new WriteMode(project, editor, stage);
  const play = new PlayMode(project, checker, stage, new Engine(module));
  const read = new ReadMode(project, checker, stage, ({ file, line, column }) => {
    const start = { line: (line ?? 1) - 1, column: (column ?? 1) - 1 };
    tabs.open("Write");
    attempt(() => write.goTo({ file: file ?? project.path, range: { start, end: start } }));
  });
  const tabs = new Tabs(stage, { Write: write, Play: play, Read: read });
  const files = new FileBar(project, asking);

  let patience: number | undefined;
  const follow = (pause?: number) => {
    clearTimeout(patience);
    if (quick.busyFor) patience = window.setTimeout(() => quick.busyFor >= PATIENCE && restartQuick(), PATIENCE);
    editor.follow();
    stage.refresh();
    editor.refresh();
    checker.restart(pause);
    files.refresh();
  };
  const restartQuick = () => {
    quick.cancel();
    stage.refresh();
    editor.refresh();
  };
  project.onEdit = () => follow();
  project.onOpen = () => {
    document.title = `${project.path.replace(/^.*\//, "")} – ich`;
    editor.follow();
    write.reset();
    play.reset();
    stage.reset();
    follow(0);
  };
  editor.onRead = ({ problems, claims }) => {
    if (!checker.findings) write.list(problems);
    play.setClaims(claims);
  };
  checker.onChange = () => {
    if (checker.findings) write.list(checker.findings.problems);
    read.reset();
    play.restart();
  };
  stage.onPick = () => {
    read.refresh();
    play.followStage();
  };
  play.onChange = () => store("game", JSON.stringify({ ...play.saved, path: project.path }));

  const resume = (game: SavedGame) => {
    stage.pick(undefined, game.set);
    play.reset(game);
  };
  const share = async () => {
    const { path, subject } = project;
    const needed = (await asking.run("problems", subject, {})).files.filter((it) => !isLibrary(it));
    const isOwn = needed.some((it) => project.files.has(it));
    const texts = await Promise.all((isOwn ? needed : []).map(async (it) => [it, await project.read(it)]));
    const game = stage.mode === play ? play.saved : undefined;
    await copy(
      location.href.split("#")[0] + (await writeLink({ path, files: Object.fromEntries(texts), game })),
      "A link to this",
    );
  };
  const openLink = async () => {
    const { hash } = location;
    if (hash.length < 2) return;
    // Or each reload would bring the link's text back over the user's edits.
    history.replaceState(null, "", location.href.split("#")[0]);
    const { path, files, game } = await readLink(hash);
    await project.open(project.add(files, "link") + path);
    if (game) resume(game);
    tabs.open(game ? "Play" : "Read");
  };

  const sharer = button("Share", "Copy a link that holds this file, its modules and the game", () => attempt(share));
  const tools = make(
    "nav",
    {},
    files.menu,
    downloads(project, stage, checker, asking),
    sharer,
    themeButton(() => stage.board.redraw()),
  );
  const header = make("header", {}, make("h1", {}, "ich"), files.picker, tools);
  fill(document.body, header, notices, checker.element, tabs.element, stage.element);

  const saved: unknown = JSON.parse(recall("game") ?? "null");
  await files.openFirst(recall("open"));
  if (isGame(saved) && "path" in saved && saved.path === project.path) resume(saved);
  tabs.open(recall("tab"));
  addEventListener("hashchange", () => attempt(openLink));
  await attempt(openLink);
}

start().catch((error) => {
  const advice = "It needs a recent browser, and must be served over HTTP.";
  fill(document.body, make("p", { role: "alert" }, `The playground could not start: ${wordsOf(error)}. ${advice}`));
});
