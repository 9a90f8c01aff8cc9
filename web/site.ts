// Bundles the playground into dist/. `build-site` runs it, once the engine is built. Each argument is a
// folder of kept proofs, named after an example of examples/proofs/.

import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { buildSync } from "esbuild";

rmSync("dist", { recursive: true, force: true });

const examples = process.argv.slice(2).map((folder) => {
  const example = `proofs/${basename(folder)}.ich`;
  const proofs = readdirSync(folder).map((file) => [
    basename(file, ".proof"),
    readFileSync(join(folder, file), "utf8"),
  ]);
  mkdirSync(dirname(`dist/${example}`), { recursive: true });
  writeFileSync(`dist/${example}.json`, JSON.stringify(proofs));
  return example;
});

buildSync({
  entryPoints: { main: "src/playground/main.ts", worker: "src/playground/engine/worker.ts" },
  outdir: "dist",
  bundle: true,
  minify: true,
  target: "es2022",
  alias: { "ich-wasm": "./wasm/pkg/engine.js" },
  define: { LONG_PROOFS: JSON.stringify(examples), "import.meta.url": "location.href" },
});
copyFileSync("src/playground/index.html", "dist/index.html");
copyFileSync("wasm/pkg/engine_bg.wasm", "dist/engine.wasm");
