import { button, type Child, fill, make } from "../dom";
import { summary } from "../ledger/ledger";
import type { Verdict } from "../ledger/verdict";
import { count } from "../words";
import { Cancelled, type Engine, wordsOf } from "./engine/engine";
import type { CheckReport, Findings, Jobs, Verification } from "./engine/jobs";
import { isProof, type Project } from "./project";

/** The examples whose proofs the site has in files. `site.ts` fills this in. */
declare const LONG_PROOFS: string[];

/** Milliseconds for which typing must pause before a check starts. */
const PAUSE = 350;

/** The claims, and the lemmas that are not proved. */
const summarised = ({ claims, lemmas }: CheckReport) => [...claims, ...lemmas.filter((it) => it.verdict !== "proved")];

/** Checks the open file whenever it changes, and says how that stands. */
export class Checker {
  readonly element = make("section", { className: "status", ariaLabel: "The verdicts", ariaLive: "polite" });
  /** At most one of these is known, and only for the text as it is now. */
  findings?: Findings;
  verification?: Verification;
  trouble?: string;
  onChange = () => {};
  /** Settles when the check has been sent, so that a job which needs its proofs comes after it. */
  private sent = Promise.resolve();
  private round = 0;
  private readonly fetched = new Set<string>();

  constructor(
    private readonly project: Project,
    private readonly engine: Engine,
  ) {}

  get verdicts(): Verdict[] {
    return this.findings ? summarised(this.findings.report) : [];
  }

  /** Whether the check is done, or was stopped. */
  get isSettled(): boolean {
    return this.element.dataset.state !== "checking";
  }

  get errors(): number {
    return this.verdicts.length ? 0 : (this.findings?.problems.filter((it) => it.severity === "error").length ?? 0);
  }

  /** A job that takes the results of the check. */
  async run<Name extends keyof Jobs>(job: Name, more: Jobs[Name][0], subject = this.project.subject) {
    const round = this.round;
    await this.sent;
    if (round !== this.round) throw new Cancelled();
    return this.engine.run(job, subject, more);
  }

  restart(pause = PAUSE): void {
    const round = this.reset();
    const bar = make("progress", { ariaLabel: "Lemmas and claims checked" });
    this.engine.onProgress = (value, max) => max > 1 && Object.assign(bar, { max, value });
    this.say(
      "checking",
      "Checking…",
      bar,
      button("Stop", "Stop the check", () => this.stop()),
    );
    this.sent = Promise.all([new Promise((done) => setTimeout(done, pause)), this.fetchProofs()]).then(() => {
      if (round === this.round) this.check(round);
    });
  }

  /** Checks again for all that the open turns leave out, and for how values are derived. */
  async explain(): Promise<Verdict[]> {
    const { report } = await this.run("check", { explain: true });
    return summarised(report);
  }

  private reset(): number {
    this.engine.cancel();
    this.findings = this.verification = this.trouble = undefined;
    return ++this.round;
  }

  private stop(): void {
    this.reset();
    this.sent = Promise.resolve();
    this.giveUp("The check was stopped, so there is no verdict.");
  }

  private giveUp(why: string): void {
    this.trouble = why;
    this.say(
      "stopped",
      make("p", {}, why),
      button("Check", "Check the file", () => this.restart(0)),
    );
  }

  private say(state: string, ...children: Child[]): void {
    this.element.dataset.state = state;
    fill(this.element, ...children);
    this.onChange();
  }

  /** If they cannot be had, the check seeks the proofs itself. */
  private async fetchProofs(): Promise<void> {
    const example = LONG_PROOFS.find((it) => this.project.path.endsWith(it));
    if (example === undefined || this.fetched.has(example)) return;
    const reply = await fetch(`${example}.json`).catch(() => undefined);
    const proofs = reply?.ok ? await reply.json().catch(() => undefined) : undefined;
    if (!proofs) return;
    this.engine.keep(proofs);
    this.fetched.add(example);
  }

  private async check(round: number): Promise<void> {
    const { subject, path } = this.project;
    try {
      if (isProof(path)) this.verification = await this.engine.run("verify", subject, {});
      else this.findings = await this.engine.run("check", subject, { explain: false });
      this.say("done", this.headline());
    } catch (error) {
      if (round === this.round) this.giveUp(wordsOf(error));
    }
  }

  private headline(): HTMLElement {
    const line = (kind: string, word: string, text: string) =>
      make("p", {}, make("strong", { className: `badge ${kind}` }, word), ` ${text}`);
    const lemmas = this.findings?.report.lemmas.length ?? 0;
    if (this.verification?.verified) return line("proved", "Verified", "The kernel accepts this proof.");
    if (this.verification) return line("failed", "Rejected", "The kernel does not accept this proof.");
    if (this.verdicts.length) return summary(this.verdicts);
    if (this.errors) return line("failed", count(this.errors, "error"), "Nothing is checked until they are mended.");
    if (lemmas) return line("proved", "Proved", `${count(lemmas, "lemma")}. The file makes no claim.`);
    return make("p", {}, "The file makes no claim, so there is no verdict.");
  }
}
