import "./play.css";
import type { Arrow } from "../../board/arrows";
import type { Square } from "../../board/square";
import { button, fill, make, raised } from "../../dom";
import { readMove } from "../../page/line";
import { capital } from "../../words";
import type { Checker } from "../checker";
import { field, form, row } from "../controls";
import { type Engine, wordsOf } from "../engine/engine";
import type { Reading } from "../engine/jobs";
import type { SavedGame } from "../link";
import { copy } from "../notices";
import type { Project } from "../project";
import type { Mode, Stage } from "../stage";
import { commentary, valuesOf } from "./commentary";
import type { Game } from "./game";
import { readPath } from "./notation";
import { Questions } from "./questions";
import { scoresheet } from "./scoresheet";
import { Setup } from "./setup";
import { type Node, sideLine } from "./variations";

type Action = (game: Game) => unknown;

/** The user moves any piece, and the page answers from a proof or a line. */
export class PlayMode implements Mode {
  readonly element: HTMLElement;
  /** Called when the game has changed. */
  onChange = () => {};
  private game?: Game;
  /** The moves to play again when the game starts, and whether it has been asked to. */
  private next = { moves: [] as string[], isAsked: false };
  /** Those of the last answer to a question. */
  private arrows: Arrow[] = [];
  private queue = Promise.resolve();

  private readonly setup: Setup;
  private readonly questions: Questions;
  private readonly values = make("div", { className: "values" });
  private readonly words = make("p", { className: "commentary", role: "status" });
  private readonly problem = make("p", { className: "problem", role: "alert" });
  private readonly typed = field({ ariaLabel: "A move", placeholder: "Type a move: 5, 6 > 5, 10^9" });
  private readonly jump = row();
  private readonly sheet = make("div", { className: "sheet" });
  private readonly keys = {
    home: this.button("Start", "Back to the start (Home)", (game) => game.goTo(game.node.path[0])),
    p: this.button("Back", "Take a move back (P)", (game) => game.step((it) => it.parent)),
    n: this.button("Next", "Play again what was taken back (N)", (game) => game.step((it) => it.children[0])),
    a: this.button("Move for me", "Play the move of the line or the proof (A)", (game) => game.play(game.node.hint)),
  };
  private readonly pruner = this.button("Delete move", "Forget your last move, and all after it", (it) => it.prune());
  private readonly copier = button("Copy as a side line", "The moves since the line was left, in the language", () =>
    copy((this.game && sideLine(this.game.node)) ?? "", "The side line"),
  );

  constructor(
    private readonly project: Project,
    private readonly checker: Checker,
    private readonly stage: Stage,
    engine: Engine,
  ) {
    this.setup = new Setup(project, checker, stage);
    this.setup.onChange = () => this.restart([]);
    this.setup.onSide = (side) => this.act((game) => Object.assign(game, { side }).play());
    this.questions = new Questions(engine, {
      position: async () => (await this.game?.position()) ?? "",
      showArrows: (arrows) => {
        this.arrows = arrows;
        this.show();
      },
    });
    const playTyped = async (game: Game) => {
      const [squares, letter] = this.typed.value.split("=");
      await game.enter(readPath(squares), letter === undefined ? "" : `=${letter.trim()}`);
      this.typed.value = "";
    };
    this.element = make(
      "div",
      { className: "play scroll" },
      make("div", { className: "standing" }, this.values, this.words),
      row(...Object.values(this.keys)),
      form(() => this.act(playTyped), this.typed, make("button", {}, "Move")),
      this.jump,
      this.problem,
      this.setup.element,
      this.sheet,
      row(this.copier, this.pruner),
      this.questions.element,
    );
  }

  get saved(): SavedGame {
    return { claim: this.setup.claim, set: this.project.set, moves: this.game?.node.moves ?? this.next.moves };
  }

  /** For another file. With no game, play is against the file's last claim. */
  reset(saved?: SavedGame): void {
    this.setup.reset(saved ? saved.claim : Infinity);
    this.restart(saved?.moves ?? []);
  }

  setClaims(claims: Reading["claims"]): void {
    this.setup.claims = claims;
    this.show();
  }

  /** The user has put another position on the board. */
  followStage(): void {
    this.setup.followStage();
    this.restart([]);
  }

  /** The game starts again when its tab is open, and keeps as many of the moves as are still legal. */
  restart(moves = this.saved.moves): void {
    [this.game, this.next, this.arrows] = [undefined, { moves, isAsked: false }, []];
    this.show();
  }

  paint(): void {
    const { game, next } = this;
    if (!next.isAsked && this.setup.claims && this.checker.isSettled) {
      next.isAsked = true;
      this.enqueue(() => this.start(next));
    }
    const { arrows = [], ...marks } = game?.marks ?? {};
    this.stage.show({ ...marks, arrows: [...arrows, ...this.arrows] }, game?.start());
  }

  canDrag(square: Square): boolean {
    return Boolean(this.game?.hasMover(square)) && !this.game?.hand?.path[1];
  }

  click(square: Square, startsDrag: boolean): void {
    this.act((game) => game.touch(square, startsDrag));
  }

  press(key: string): void {
    if (key === "Escape") this.act((game) => game.goTo(game.node));
    else new Map(Object.entries(this.keys)).get(key.toLowerCase())?.click();
  }

  private button(text: string, title: string, action: Action): HTMLButtonElement {
    return button(text, title, () => this.act(action));
  }

  private act(action: Action): void {
    this.enqueue(() => this.game && action(this.game));
  }

  /** Actions run one after another, so that a quick second click finds the first one done. */
  private enqueue(action: () => unknown): void {
    this.element.ariaBusy = "true";
    const queue = this.queue.then(async () => {
      const before = this.game?.node;
      try {
        this.problem.textContent = "";
        await action();
      } catch (error) {
        this.problem.textContent = capital(wordsOf(error));
      }
      if (this.game && this.game.node !== before) this.arrive(this.game, before);
      this.show();
      if (queue === this.queue) this.element.ariaBusy = "false";
    });
    this.queue = queue;
  }

  private async start(next: typeof this.next): Promise<void> {
    if (next !== this.next) return;
    const game = await this.setup.start();
    try {
      for (const move of next.moves) await game.add(move);
      if (!next.moves.length) await game.play();
    } finally {
      if (next === this.next) this.game = game;
    }
    this.questions.setGame(game.start().data);
  }

  /** The view follows the play, since the page's answer may be far from the user's move. */
  private arrive({ node, start }: Game, before?: Node): void {
    this.arrows = [];
    this.questions.reset(node.move);
    this.questions.element.open ||= node.isOnItsOwn;
    this.onChange();
    if (this.stage.mode !== this) return;
    const path = node.analysis.last && readMove(node.analysis.last).path;
    this.paint();
    if (path) this.stage.board.reveal(path[path.length - 1], path);
    else if (before || start().data.name !== this.stage.data?.name) this.stage.board.fit();
  }

  private show(): void {
    const { game } = this;
    const [node, hand, playsWhite] = [game?.node, game?.hand, game?.side === "white"];
    const values = (node ? valuesOf(node.analysis, playsWhite) : []).map(({ label, value, isProved }) =>
      make("p", { className: isProved ? "proved" : "conditional" }, label, " ", make("output", {}, ...raised(value))),
    );
    fill(this.values, ...values);
    const waiting = this.checker.isSettled ? "" : "The game starts when the check is done, or stopped.";
    this.words.textContent = game ? commentary(game.node, game.start().data.colours, playsWhite) : waiting;
    fill(
      this.jump,
      hand?.is_move && this.button("Stop here", "End the jump", (it) => it.finishJump()),
      hand?.path[1] && this.button("Jump for ever", "The last leg never ends", (it) => it.finishJump(true)),
    );
    fill(this.sheet, node && scoresheet(node, playsWhite, (to) => this.act((it) => it.goTo(to))));
    const current = this.sheet.querySelector<HTMLElement>("[aria-current]");
    this.sheet.scrollTop = (current?.offsetTop ?? 0) - this.sheet.clientHeight / 2;
    this.keys.home.disabled = this.keys.p.disabled = this.pruner.disabled = !node?.parent;
    this.keys.n.disabled = !node?.children.length;
    this.keys.a.disabled = !node?.hint;
    this.copier.disabled = !node || !sideLine(node);
    if (this.stage.mode === this) this.paint();
  }
}
