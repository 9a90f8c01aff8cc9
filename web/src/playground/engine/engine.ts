import type { Jobs, Subject } from "./jobs";
import type { FromWorker, Order, ToWorker } from "./messages";

/** A job was given up, because nobody wants its reply any more. */
export class Cancelled extends Error {}

/** Words for the user, or nothing for a job that was cancelled. */
export const wordsOf = (error: unknown) =>
  error instanceof Cancelled ? "" : error instanceof Error ? error.message : `${error}`;

/** The characters of proofs that are kept from one check to the next. */
const KEPT = 64_000_000;

interface Pending {
  resolve(reply: string): void;
  reject(error: Error): void;
}

/** The engine in a worker of its own. It does one job at a time, and only ending the worker can stop one. */
export class Engine {
  onProgress?: (done: number, total: number) => void;
  private worker?: Worker;
  private pending: Pending[] = [];
  private busySince = 0;
  private readonly proofs = new Map<string, string>();

  constructor(private readonly module: WebAssembly.Module) {}

  /** How many milliseconds its present job has taken, or 0 if it has none. */
  get busyFor(): number {
    return this.pending.length ? performance.now() - this.busySince + 1 : 0;
  }

  async run<Name extends keyof Jobs>(job: Name, subject: Subject, more: Jobs[Name][0]): Promise<Jobs[Name][1]> {
    return JSON.parse(await this.order({ request: JSON.stringify({ ...subject, ...more, job }) }));
  }

  /** The text of a file, read as the command line reads it. */
  decode(name: string, bytes: Uint8Array): Promise<string> {
    return this.order({ name, bytes });
  }

  /** Proofs that a check may take in place of a search. The kernel checks each again. */
  keep(proofs: [key: string, text: string][]): void {
    if ([...this.proofs.values()].reduce((sum, text) => sum + text.length, 0) > KEPT) this.proofs.clear();
    for (const [key, text] of proofs) this.proofs.set(key, text);
    this.worker?.postMessage({ proofs } satisfies ToWorker);
  }

  /** Stops all its jobs. If it had any, it also forgets the last check. */
  cancel(): void {
    if (this.pending.length) this.end(new Cancelled());
  }

  private end(error: Error): void {
    this.worker?.terminate();
    this.worker = undefined;
    for (const { reject } of this.pending.splice(0)) reject(error);
  }

  private order(order: Order): Promise<string> {
    this.worker ??= this.start();
    this.worker.postMessage(order);
    if (!this.pending.length) this.busySince = performance.now();
    return new Promise((resolve, reject) => this.pending.push({ resolve, reject }));
  }

  private start(): Worker {
    const worker = new Worker(new URL("worker.js", document.baseURI));
    worker.onmessage = ({ data }) => worker === this.worker && this.hear(data);
    worker.onerror = () => worker === this.worker && this.end(new Error("The engine could not be started."));
    for (const message of [{ module: this.module }, { proofs: [...this.proofs] }]) worker.postMessage(message);
    return worker;
  }

  private hear(message: FromWorker): void {
    if ("progress" in message) this.onProgress?.(...message.progress);
    else if ("proof" in message) this.keep([message.proof]);
    else if ("crash" in message) {
      const advice = "A browser gives it less memory and stack than the command line has.";
      this.end(new Error(`The engine stopped (${message.crash}). ${advice}`));
    } else {
      this.busySince = performance.now();
      const pending = this.pending.shift();
      if ("reply" in message) pending?.resolve(message.reply);
      else pending?.reject(new Error(message.refusal));
    }
  }
}
