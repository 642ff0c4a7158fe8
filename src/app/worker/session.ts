import { messageOf, PathpackError } from "../../base/errors.js";
import { City } from "../../formats/cs2/save/map.js";
import { csharpFormat } from "../../formats/csharp/format.js";
import { messageWithFlags } from "../../formats/flag-advice.js";
import type { Dataset, Format, Request } from "../../formats/format.js";
import { identify, ifUnrecognised, openAs, requestFor } from "../../formats/open.js";
import { Options } from "../../formats/options.js";
import { limitsOfMap } from "../../view/shown-files.js";
import { type Chosen, inputsOf, type JobStep, type KnownDll } from "../protocol.js";
import { FileHost } from "./file-host.js";
import { inPageWords } from "./page-words.js";

/** What every task has beside its own files. */
export interface TaskSetting {
  readonly dlls: readonly KnownDll[];
  onStep(step: JobStep): void;
}

/** Chosen files, opened as the command would open them. */
export class OpenInput {
  private reading: Promise<City> | undefined;

  private constructor(
    readonly host: FileHost,
    readonly format: Format,
    readonly dataset: Dataset,
  ) {}

  /** `flags` are as the command would be given them, without dashes. */
  static async open(chosen: Chosen, setting: TaskSetting, flags: Record<string, string[]> = {}): Promise<OpenInput> {
    const request = await requestOf(chosen, setting, flags);
    const format = await identify(request);
    if (format === csharpFormat) {
      throw new PathpackError("unsupported", "this is C# source or a layout file, which only the command reads", {
        hint: "the page takes the mod's compiled .dll instead",
      });
    }
    return new OpenInput(request.host, format, (await openAs(format, request)).dataset);
  }

  /** What could not be read so far, and what the command would say beside its output. */
  get notes(): string[] {
    const { coverage, notes } = this.host;
    // The page lists its DLLs itself, and asks for a newer Game.dll.
    const own = [...notes].filter((note) => !/^using the layouts of |using the newest known layouts$/.test(note));
    return [...limitsOfMap(coverage.gaps), ...own].map(inPageWords);
  }

  get isSave(): boolean {
    return City.canRead(this.dataset);
  }

  city(): Promise<City> {
    const { dataset } = this;
    this.reading ??= City.canRead(dataset) ? City.read(dataset) : this.cannot("traffic");
    return this.reading;
  }

  /** For what the format lacks. A file that is not even valid is refused for that. */
  async cannot(what: string): Promise<never> {
    try {
      await this.dataset.info();
    } catch (error) {
      throw ifUnrecognised(error, this.format, new Options());
    }
    throw new PathpackError("unsupported", `${what} does not apply to ${this.format.title}`);
  }
}

export async function requestOf(
  chosen: Chosen,
  { dlls, onStep }: TaskSetting,
  flags: Record<string, string[]> = {},
): Promise<Request & { host: FileHost }> {
  const host = Object.assign(
    new FileHost(
      chosen.layers.flatMap(({ files }) => files),
      dlls,
    ),
    { onStep },
  );
  return { ...(await requestFor(inputsOf(chosen), new Options(new Map(Object.entries(flags))), host)), host };
}

/** A save and the earlier one that it is compared with. More would only hold memory. */
const KEPT = 2;
const sessions = new Map<string, OpenInput>();

export async function sessionOf(chosen: Chosen, setting: TaskSetting): Promise<OpenInput> {
  const key = [chosen.id, ...setting.dlls.map(({ path }) => path)].join();
  const session = sessions.get(key) ?? (await OpenInput.open(chosen, setting));
  session.host.onStep = setting.onStep;
  sessions.delete(key);
  sessions.set(key, session);
  for (const id of [...sessions.keys()].slice(0, -KEPT)) sessions.delete(id);
  return session;
}

/** What the command would print, with the page's buttons for its flags. */
export function failureMessage(error: unknown, chosen: Partial<Chosen>): string {
  if (error instanceof RangeError) return "this is more than the browser has memory for; the command can use more";
  if (!(error instanceof PathpackError)) return `internal error: ${messageOf(error)}; please report it`;
  return inPageWords(messageWithFlags(namingInput(error, chosen)));
}

export function namingInput<Thrown>(error: Thrown, { layers = [] }: Partial<Chosen>): Thrown | PathpackError {
  const inputs = inputsOf({ layers });
  const isAboutInput = error instanceof PathpackError && error.code !== "usage" && inputs.length === 1;
  return isAboutInput ? error.with({ file: inputs[0] }) : error;
}
