// A command as text that the user's shell turns back into the same words.

import { basename, delimiter, dirname } from "node:path";

export function commandLine(words: readonly string[], platform: string = process.platform): string {
  return words.map(platform === "win32" ? windowsWord : posixWord).join(" ");
}

/** The words that start this pathpack again. It need not be on the PATH. */
export function ownCommand(): string[] {
  const script = process.argv[1];
  if (process.env.npm_command && script.includes("node_modules")) return ["npx", "pathpack"];
  const onPath = basename(script) === "pathpack" && process.env.PATH?.split(delimiter).includes(dirname(script));
  return onPath ? ["pathpack"] : ["node", script];
}

function posixWord(word: string): string {
  return /^[\w./:,+-][\w./:=,+@-]*$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

// Double quotes are what cmd and PowerShell share. Backslashes are special only in front of one.
function windowsWord(word: string): string {
  if (/^[\w./:\\-]+$/.test(word)) return word;
  return `"${word.replace(/(\\*)"/g, '$1$1""').replace(/\\+$/, "$&$&")}"`;
}
