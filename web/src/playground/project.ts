import type { Engine } from "./engine/engine";
import type { Subject, Values } from "./engine/jobs";
import { recallAll, store, watch } from "./storage";

export type Files = Record<string, string>;

/** The most that a file or a link may hold, in bytes. */
export const LIMIT = 8_000_000;

export const isProof = (path: string) => path.endsWith(".proof");
export const isSource = (path: string) => !/\.(proof|json|icn)$/i.test(path);
export const isLibrary = (path: string) => path.startsWith("<library>/");

/** A relative path with no `..`, as imports name files. */
export const isPath = (path: string) =>
  path.length <= 200 && !isLibrary(path) && path.split("/").every((part) => /^(?!\.\.?$)[^\p{C}\\]+$/u.test(part));

/** The user's files, and the one that is open. An example that is edited becomes one of them. */
export class Project {
  readonly files = new Map(recallAll("file:"));
  path = "";
  text = "";
  /** The position on the board, and values for its parameters. */
  position?: string;
  set: Values = {};
  /** Called when another file is opened, and when a text changes. */
  onOpen = () => {};
  onEdit = () => {};

  constructor(
    private readonly engine: Engine,
    readonly examples: string[],
  ) {
    watch("file:", (path, text) => {
      if (text === undefined) this.files.delete(path);
      else this.files.set(path, text);
      if (path === this.path && text !== undefined) this.text = text;
      this.onEdit();
    });
  }

  /** The open file and all that it could import. */
  get subject(): Subject {
    const modules = [...this.files].filter(([path]) => isSource(path));
    return { files: Object.fromEntries([...modules, [this.path, this.text]]), path: this.path };
  }

  /** The same, with the position that is on the board. */
  get shown(): Subject {
    return { ...this.subject, position: this.position, set: this.set };
  }

  has(path: string): boolean {
    return this.files.has(path) || this.examples.includes(path);
  }

  async read(path: string): Promise<string> {
    return this.files.get(path) ?? this.engine.run("read", { files: {}, path }, {});
  }

  async open(path: string): Promise<void> {
    Object.assign(this, { text: await this.read(path), path, position: undefined, set: {} });
    store("open", path);
    this.onOpen();
  }

  edit(text: string): void {
    this.text = text;
    this.write(this.path, text);
    this.onEdit();
  }

  /** Nothing is ever overwritten: if a path is taken, all the files go into a new folder, which is given. */
  add(files: Files, folder: string): string {
    const fits = (prefix: string) =>
      Object.entries(files).every(([path, text]) => !this.has(prefix + path) || this.files.get(prefix + path) === text);
    let prefix = "";
    for (let number = 1; !fits(prefix); number++) prefix = `${folder}${number > 1 ? `-${number}` : ""}/`;
    for (const [path, text] of Object.entries(files)) this.write(prefix + path, text);
    return prefix;
  }

  remove(path: string): void {
    this.files.delete(path);
    store(`file:${path}`, undefined);
  }

  private write(path: string, text: string): void {
    this.files.set(path, text);
    // A proof is large, and is no work of the user's.
    if (!isProof(path)) store(`file:${path}`, text);
  }
}
