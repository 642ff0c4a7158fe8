import { messageOf, PathpackError } from "../../base/errors.js";
import { City } from "../../formats/cs2/save/map.js";
import { messageWithFlags } from "../../formats/flag-advice.js";
import type { Dataset, Format } from "../../formats/format.js";
import { ifUnrecognised, openInputs } from "../../formats/open.js";
import { Options } from "../../formats/options.js";
import { type Chosen, inputsOf, type JobStep } from "../protocol.js";
import { FileHost } from "./file-host.js";

/** Chosen files, opened as the command would open them. */
export class OpenInput {
  private reading: Promise<City> | undefined;

  private constructor(
    readonly host: FileHost,
    readonly format: Format,
    readonly dataset: Dataset,
  ) {}

  static async open(chosen: Chosen, onStep: (step: JobStep) => void): Promise<OpenInput> {
    const host = Object.assign(new FileHost(chosen.files), { onStep });
    const options = new Options(new Map(Object.entries(chosen.flags ?? {})));
    const { format, dataset } = await openInputs(inputsOf(chosen), options, host);
    return new OpenInput(host, format, dataset);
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

/** A save and the earlier one that it is compared with. More would only hold memory. */
const KEPT = 2;
const sessions = new Map<string, OpenInput>();

export async function sessionOf(chosen: Chosen, onStep: (step: JobStep) => void): Promise<OpenInput> {
  const session = sessions.get(chosen.id) ?? (await OpenInput.open(chosen, onStep));
  session.host.onStep = onStep;
  sessions.delete(chosen.id);
  sessions.set(chosen.id, session);
  for (const id of [...sessions.keys()].slice(0, -KEPT)) sessions.delete(id);
  return session;
}

/** What the command would print. */
export function failureMessage(error: unknown, chosen: Chosen): string {
  if (error instanceof RangeError) return "this is more than the browser has memory for; the command can use more";
  if (!(error instanceof PathpackError)) return `internal error: ${messageOf(error)}; please report it`;
  return messageWithFlags(namingInput(error, chosen));
}

export function namingInput<Thrown>(error: Thrown, chosen: Chosen): Thrown | PathpackError {
  const inputs = inputsOf(chosen);
  const isAboutInput = error instanceof PathpackError && error.code !== "usage" && inputs.length === 1;
  return isAboutInput ? error.with({ file: inputs[0] }) : error;
}
