// Builds the script and the style that `ich render` puts into its page. With `--check` it writes
// nothing, and fails if the committed ones are stale.

import { readFileSync, writeFileSync } from "node:fs";
import { relative } from "node:path";
import { buildSync } from "esbuild";

const banner = "/* Built from web/ by `npm run bundle`. Do not edit. */";
const { outputFiles } = buildSync({
  entryPoints: ["src/page/main.ts"],
  outfile: "../src/render/viewer/bundle.js",
  bundle: true,
  minify: true,
  lineLimit: 160,
  target: "es2022",
  banner: { js: banner, css: banner },
  write: false,
});

for (const { path, text } of outputFiles) {
  if (!process.argv.includes("--check")) {
    writeFileSync(path, text);
  } else if (readFileSync(path, "utf8").replaceAll("\r\n", "\n") !== text) {
    console.error(`${relative("..", path)} is stale: run \`npm run bundle\` in web/`);
    process.exitCode = 1;
  }
}
