// Preloaded into a command: prints its peak resident memory in KiB, as the last line of standard error.
import { readFileSync } from "node:fs";

process.on("exit", () => {
  // On Linux, maxRSS starts from the parent's, so it would measure the benchmark itself.
  const own = process.platform === "linux" && /VmHWM:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))[1];
  console.error(own || process.resourceUsage().maxRSS);
});
