// Preloaded into the command. UNSUPPORTED=link,chmod,sync makes those calls fail as on FAT or a network drive, and
// HOLD=FILE holds the command up before its first rename for as long as FILE, which it makes, exists.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";

const handle = await fs.promises.open(process.execPath);
const fileHandle = Object.getPrototypeOf(handle);
await handle.close();

function unsupported() {
  throw Object.assign(new Error("operation not supported"), { code: "ENOTSUP", errno: -95 });
}
for (const call of process.env.UNSUPPORTED?.split(",") ?? []) {
  for (const name of [`${call}Sync`, `f${call}Sync`]) if (name in fs) fs[name] = unsupported;
  if (call in fileHandle) fileHandle[call] = async () => unsupported();
  // It sets the copy's mode.
  if (call === "chmod") fs.copyFileSync = unsupported;
}

if (process.env.HOLD) {
  const { renameSync } = fs;
  let renames = 0;
  fs.renameSync = (from, to) => {
    // The first rename of several files is the journal's.
    if (!to.endsWith("journal.json") && renames++ === 0) fs.writeFileSync(process.env.HOLD, "");
    while (fs.existsSync(process.env.HOLD)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
    renameSync(from, to);
  };
}
syncBuiltinESMExports();
