// Preloaded into the command. FAULT=N:KIND makes its Nth change to the disk go wrong.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";

const [when, kind] = process.env.FAULT.split(":");
let changes = 0;

function strike() {
  // A disk that has failed stays so.
  if (kind === "failed" ? ++changes < Number(when) : ++changes !== Number(when)) return false;
  if (kind === "failed") throw Object.assign(new Error("input/output error"), { code: "EIO", errno: -5 });
  if (kind === "kill") process.kill(process.pid, "SIGKILL");
  if (kind.startsWith("SIG")) process.kill(process.pid, kind);
  if (kind === "full") throw Object.assign(new Error("no space left on device"), { code: "ENOSPC", errno: -28 });
  if (kind === "busy") throw Object.assign(new Error("operation not permitted"), { code: "EPERM", errno: -1 });
  if (kind === "touch") fs.appendFileSync(process.env.FAULT_FILE, "x");
  return kind === "garble";
}

function watch(object, name) {
  const original = object[name];
  object[name] = function (first, ...rest) {
    return original.call(this, strike() ? first.map((byte) => byte ^ 1) : first, ...rest);
  };
}

const handle = await fs.promises.open(process.execPath);
for (const name of ["writeFile", "sync"]) watch(Object.getPrototypeOf(handle), name);
await handle.close();
for (const name of ["renameSync", "linkSync", "copyFileSync", "writeFileSync"]) watch(fs, name);
syncBuiltinESMExports();
