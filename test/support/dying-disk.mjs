// Preloaded into the command, which is killed when it has replaced SQUARES_REPLACED squares and comes to the next.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";

const { renameSync } = fs;
let left = Number(process.env.SQUARES_REPLACED);
fs.renameSync = (from, to) => {
  if (to.endsWith(".ynd") && left-- === 0) process.kill(process.pid, "SIGKILL");
  renameSync(from, to);
};
syncBuiltinESMExports();
