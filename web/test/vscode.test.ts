// What can be tested of the extension without VS Code.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { unzipSync } from "fflate";
import { ICH, scratch } from "./ich";

const path = join(scratch, "ich.vsix");
execFileSync("npm", ["run", "vscode", "--", path]);
const files = unzipSync(readFileSync(path));
const text = (name: string) => Buffer.from(files[`extension/${name}`]).toString();

test("the package holds the grammar and all that its manifest names", () => {
  const { main, version, contributes } = JSON.parse(text("package.json"));
  const [{ path, scopeName }] = contributes.grammars;
  assert.equal(text(path), readFileSync("../grammar/ich.tmLanguage.json", "utf8"));
  assert.equal(JSON.parse(text(path)).scopeName, scopeName);
  assert.ok(text(main) && JSON.parse(text(contributes.languages[0].configuration)));
  assert.match(text("LICENSE.txt"), /== vscode-languageclient/);
  assert.ok(readFileSync("../Cargo.toml", "utf8").includes(`\nversion = "${version}"`));
  assert.equal(Object.keys(files).length, 8);
});

/** Stands for any part of VS Code's API. It has the members that are given, and notes its calls. */
function standIn(calls: string[], name: string, members: object = {}): object {
  const get = (target: object, key: string | symbol) => {
    if (key in members) return Reflect.get(members, key);
    if (key === "prototype") return Reflect.get(target, key);
    if (key === Symbol.toPrimitive) return () => name;
    return typeof key === "symbol" || key === "then" ? undefined : standIn(calls, key);
  };
  const apply = () => {
    calls.push(name);
    return standIn(calls, "result");
  };
  // An arrow function could not be extended as a class.
  function target() {}
  return new Proxy(target, { get, apply, construct: () => standIn(calls, name) });
}

test("the packaged client starts the server, and offers what it can do", async () => {
  const calls: string[] = [];
  const settings = (section: string) => ({
    get: (_: string, usual: unknown) => (section === "ich" && _ === "path" ? ICH : usual),
  });
  const vscode = standIn(calls, "vscode", {
    version: "1.82.0",
    env: { appName: "test", language: "en" },
    window: standIn(calls, "window", { tabGroups: standIn(calls, "tabGroups", { all: [] }) }),
    workspace: standIn(calls, "workspace", {
      getConfiguration: settings,
      textDocuments: [],
      workspaceFolders: undefined,
      rootPath: undefined,
    }),
  });
  const module = { exports: {} as typeof import("../vscode/extension") };
  const load = (name: string) => (name === "vscode" ? vscode : createRequire(import.meta.url)(name));
  new Function("module", "require", text("extension.js"))(module, load);
  await module.exports.activate();
  await module.exports.deactivate();
  // The client registers these only once the server has said that it has them.
  for (const feature of ["Hover", "Definition", "CompletionItem", "DocumentFormattingEdit"]) {
    assert.ok(calls.includes(`register${feature}Provider`), feature);
  }
});
