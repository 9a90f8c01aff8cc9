// Packages the extension as ich.vsix, or as the file that is named. It is put together in a
// temporary folder, so that the repository needs no second copy of the grammar.

import { copyFileSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createVSIX } from "@vscode/vsce";
import { buildSync } from "esbuild";

const COPIES = {
  "package.json": "vscode/manifest.json",
  "language-configuration.json": "vscode/language-configuration.json",
  "README.md": "vscode/README.md",
  "ich.tmLanguage.json": "../grammar/ich.tmLanguage.json",
};

/** Our licences, and those of the packages that these bundled files come from. */
function licences(inputs: string[]): string {
  const folders = new Set(inputs.flatMap((path) => path.match(/^.*node_modules\/[^/]+/) ?? []));
  const texts = (folder: string) =>
    readdirSync(folder)
      .filter((name) => /^licen[cs]e/i.test(name))
      .map((name) => readFileSync(join(folder, name), "utf8"));
  const others = [...folders].flatMap((folder) => [`== ${folder.split("/").at(-1)}`, ...texts(folder)]);
  return [...texts(".."), ...others].join("\n\n");
}

const folder = mkdtempSync(join(tmpdir(), "ich-vscode-"));
try {
  for (const [name, source] of Object.entries(COPIES)) copyFileSync(source, join(folder, name));
  const { metafile } = buildSync({
    entryPoints: ["vscode/extension.ts"],
    outfile: join(folder, "extension.js"),
    bundle: true,
    minify: true,
    platform: "node",
    target: "node18",
    external: ["vscode"],
    metafile: true,
  });
  writeFileSync(join(folder, "LICENSE.txt"), licences(Object.keys(metafile.inputs)));
  const packagePath = resolve(process.argv[2] ?? "ich.vsix");
  await createVSIX({ cwd: folder, packagePath, dependencies: false, allowMissingRepository: true });
} finally {
  rmSync(folder, { recursive: true });
}
