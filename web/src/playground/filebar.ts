import { button, make } from "../dom";
import { menu, options } from "./controls";
import type { Engine } from "./engine/engine";
import { attempt, notify } from "./notices";
import { type Files, isLibrary, isPath, LIMIT, type Project } from "./project";

const FIRST = "examples/door.ich";
const KINDS = [".ich", ".json", ".icn", ".proof", ".txt"];

const TEMPLATE = `position study {
    white to move
    place black king at (0, 0)
    place white rook at (-6, 1), (-6, -1), (-4, 3)
}

claim study has value 1 {
    white rook (-4, 3) -> (-4, 0) check
    mate
}
`;

/** The file that no other imports, or else the first. */
function mainOf(files: Files): string {
  const uses = Object.values(files).flatMap((text) => text.match(/^\s*use\s.*/gm) ?? []);
  const stem = (path: string) => path.replace(/^.*\/|\.ich$/g, "");
  const isModule = (path: string) => uses.some((line) => line.split(/[^\p{L}\d_-]+/u).includes(stem(path)));
  const paths = Object.keys(files);
  return paths.find((path) => path.endsWith(".ich") && !isModule(path)) ?? paths[0];
}

/** The list of files, and the ways to make, open and delete them. */
export class FileBar {
  readonly picker = make("select", { ariaLabel: "File" });
  readonly menu: HTMLElement;
  private readonly remover = button("", "", () => attempt(() => this.remove()));

  constructor(
    private readonly project: Project,
    private readonly engine: Engine,
  ) {
    this.picker.onchange = () => attempt(() => project.open(this.picker.value));
    const chooser = (properties: Partial<HTMLInputElement>) => {
      const input = make("input", { type: "file", hidden: true, ...properties });
      input.onchange = () => attempt(() => this.load([...(input.files ?? [])]).finally(() => (input.value = "")));
      return input;
    };
    const [files, folder] = [chooser({ multiple: true, accept: KINDS.join() }), chooser({ webkitdirectory: true })];
    this.menu = menu(
      "File",
      button("New…", "Start a file", () => attempt(() => this.create())),
      button("Open files…", "A file with its modules, a position, or a proof", () => files.click()),
      button("Open a folder…", "All the files of a project", () => folder.click()),
      this.remover,
    );
    this.menu.append(files, folder);
    addEventListener("dragover", (event) => event.preventDefault());
    const drop = (event: DragEvent) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      event.stopPropagation();
      attempt(() => this.load([...(event.dataTransfer?.files ?? [])]));
    };
    addEventListener("drop", drop, { capture: true });
  }

  /** The file that was open last time, or else an example. */
  openFirst(last?: string): Promise<void> {
    return this.project.open(last !== undefined && this.project.has(last) ? last : FIRST);
  }

  refresh(): void {
    const { files, examples, path } = this.project;
    const group = (label: string, paths: string[], text: (path: string) => string) => {
      const element = make("optgroup", { label, hidden: !paths.length });
      options(
        element,
        paths.map((it) => [it, text(it)]),
        path,
      );
      return element;
    };
    const own = [...files.keys()].filter((it) => !examples.includes(it)).sort();
    this.picker.replaceChildren(
      group("Your files", own, (it) => it),
      group("Examples", examples, (it) => `${it.replace("examples/", "")}${files.has(it) ? " (edited)" : ""}`),
      group("Library", isLibrary(path) ? [path] : [], (it) => it),
    );
    this.remover.textContent = examples.includes(path) ? "Discard your edits…" : "Delete this file…";
    this.remover.disabled = !files.has(path);
  }

  private async create(): Promise<void> {
    const name = prompt("The name of the new file:", "study.ich")?.trim();
    if (!name) return;
    const path = name.endsWith(".ich") ? name : `${name}.ich`;
    if (!isPath(path)) throw new Error(`${path} is no name for a file.`);
    if (this.project.has(path)) throw new Error(`There is a file ${path} already.`);
    this.project.add({ [path]: TEMPLATE }, "new");
    await this.project.open(path);
  }

  private async remove(): Promise<void> {
    const { path } = this.project;
    if (!confirm(`Your text of ${path} will be lost. Go on?`)) return;
    this.project.remove(path);
    await this.openFirst(path);
  }

  /** Takes all of the files or none. */
  private async load(chosen: File[]): Promise<void> {
    const wanted = chosen.filter((it) => !it.webkitRelativePath || it.name.endsWith(".ich"));
    if (!wanted.length) throw new Error("There is no .ich file there.");
    const files: Files = {};
    for (const file of wanted) {
      const path = file.webkitRelativePath || file.name;
      if (!isPath(path)) throw new Error(`${path} is no name for a file.`);
      if (file.size > LIMIT) throw new Error(`The file ${path} is larger than the limit of ${LIMIT / 1e6} MB.`);
      files[path] = await this.engine.decode(path, new Uint8Array(await file.arrayBuffer()));
    }
    const folder = this.project.add(files, "opened");
    if (folder) notify(`You have another file of that name, so this is in the folder ${folder}`);
    await this.project.open(folder + mainOf(files));
  }
}
