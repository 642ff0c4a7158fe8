import type { ByteSource } from "../../../base/byte-source.js";
import { plural } from "../../../base/wording.js";
import { selfTestSave } from "../../../save/self-test/self-test.js";
import { alignColumns } from "../../../text/align-columns.js";
import type { Host } from "../../format.js";

/** The report's lines, save by save. They name no city, file or mod. `onFailure` hears of each save that fails. */
export async function* selfTestReport(
  saves: readonly (ByteSource & { readonly path?: string })[],
  host: Pick<Host, "codecs" | "progress" | "installation">,
  onFailure?: () => void,
): AsyncGenerator<string> {
  const progress = host.progress("Testing saves");
  let passed = 0;
  for (const [index, file] of saves.entries()) {
    const steps = await selfTestSave(file, { codecs: host.codecs }, await host.installation?.(file.path));
    if (steps.every((step) => step.passed)) passed++;
    else onFailure?.();
    const rows = steps.map((step) => [step.passed ? "  ok" : "  FAILED", step.step, step.detail]);
    yield* ["", `save ${index + 1}`, ...alignColumns(rows)];
    progress(index + 1, saves.length);
  }
  yield* ["", `${passed} of ${plural(saves.length, "save")} passed`];
}
