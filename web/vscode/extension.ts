import { workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

export async function activate(): Promise<void> {
  const command = workspace.getConfiguration("ich").get<string>("path") || "ich";
  client = new LanguageClient("ich", { command, args: ["lsp"] }, { documentSelector: [{ language: "ich" }] });
  await client.start();
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) await client.stop();
}
