// Preloaded into a command. The last line of standard error gets its peak memory in KiB and its CPU time in microseconds.
import { readFileSync } from "node:fs";

process.on("exit", () => {
  // On Linux, maxRSS starts from the parent's, so it would measure the benchmark itself.
  const own = process.platform === "linux" && /VmHWM:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))[1];
  const { user, system } = process.cpuUsage();
  console.error(`${own || process.resourceUsage().maxRSS} ${user + system}`);
});
