import { button, make } from "../dom";
import type { Checker } from "./checker";
import { menu } from "./controls";
import type { Engine } from "./engine/engine";
import { attempt, notify } from "./notices";
import type { Project } from "./project";
import type { Stage } from "./stage";

const FORMATS = [
  ["json", "json", "Position as JSON"],
  ["icn", "icn", "Position as ICN"],
  ["svg", "svg", "View as SVG"],
  ["tikz", "tex", "View as TikZ"],
] as const;

function save(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function downloads(project: Project, stage: Stage, checker: Checker, engine: Engine): HTMLElement {
  const name = () => project.path.replace(/^.*\//, "");
  const exported = FORMATS.map(([format, extension, text]) =>
    button(text, format === "icn" ? "For infinitechess.org. An endless position is cut to the view" : "", () =>
      attempt(async () => {
        engine.cancel();
        const answer = await engine.run("ask", project.shown, { question: "export", format, window: stage.window });
        save(`${stage.data?.name ?? "position"}.${extension}`, answer.text);
        notify(answer.warnings.join("\n"));
      }),
    ),
  );
  const proofs = async () => {
    const all = await checker.run("proofs", {});
    if (!all.length) throw new Error("No claim is proved, so there is no proof file.");
    for (const [at, [name, text]] of all.entries()) save(`${`${at + 1}`.padStart(3, "0")}-${name}.proof`, text);
  };
  return menu(
    "Download",
    button("This file", "The text in the editor", () => save(name(), project.text)),
    ...exported,
    button("Proofs", "A file for each proved claim, which `ich verify` checks", () => attempt(proofs)),
  );
}
