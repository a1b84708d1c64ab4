// Starts `lu lsp`, which does everything but the highlighting.

const os = require("node:os");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

async function activate(context) {
  context.subscriptions.push(
    vscode.commands.registerCommand("lu.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("lu.path")) restart();
    }),
  );
  await restart();
}

async function restart() {
  await deactivate();
  const command = vscode.workspace.getConfiguration("lu").get("path");
  // Windows looks for a program in the current folder first, and a pack may be a stranger's.
  const server = { command, args: ["lsp"], options: { cwd: os.homedir() } };
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "lu" }));
  client = new LanguageClient("lu", "lu", server, { documentSelector });
  try {
    await client.start();
  } catch {
    const message = `"${command}" didn't start. Install lu, or say where it is.`;
    vscode.window.showErrorMessage(message, "Open the setting").then((chosen) => {
      if (chosen) vscode.commands.executeCommand("workbench.action.openSettings", "lu.path");
    });
  }
}

async function deactivate() {
  if (client?.isRunning()) await client.stop();
}

module.exports = { activate, deactivate };
