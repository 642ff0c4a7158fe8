import { PathpackError } from "../../../base/errors.js";
import type { Finding } from "../../../base/finding.js";
import type { PathInformation } from "../../../pathfind/components/path-information.js";
import { checkPathInformation } from "../../../pathfind/edit/check.js";
import {
  decodePathInformation,
  encodePathInformation,
  walkPathInformation,
} from "../../../pathfind/raw/information-records.js";
import { layoutOf } from "../../../pathfind/raw/layouts.js";
import { informationTable } from "../../../pathfind/text/information-to-text.js";
import type { Content, Dataset, Differences, Edit, Report, Request } from "../../format.js";
import { figureLines } from "../../report.js";
import { tableDecoders } from "../../table-decoders.js";
import { type Comparable, diffDatasets } from "../diff.js";
import { explainRaw } from "./explain.js";
import type { RawInput } from "./input.js";
import { migrate } from "./write.js";

/** A raw file of PathInformation records. */
export class RawRecords implements Comparable {
  readonly decode: Dataset["decode"];

  constructor(
    readonly input: RawInput,
    readonly request: Request,
  ) {
    const selection = ["buffer", "target", "finding"].find((name) => request.options.has(name));
    if (selection) throw new PathpackError("usage", `--${selection} does not apply to PathInformation records`);
    const decodersIn = (heading?: object) =>
      tableDecoders((form) => informationTable(this.records(), !form.endsWith("json")), request.host, {
        heading,
        listName: "records",
      });
    this.decode = {
      ...decodersIn(),
      json: () => decodersIn({ format: "cs2-raw", version: `${input.layout().version}` }).json(),
      raw: () => encodePathInformation(this.records(), input.layoutForWriting()),
    };
  }

  records(): PathInformation[] {
    return decodePathInformation(this.input.bytes, this.input.layout());
  }

  async info(): Promise<Report> {
    const { version, type, framing } = this.input.layout();
    const layout = layoutOf(type, version).description;
    const figures = { layout, framing, bytes: this.input.bytes.length, records: this.records().length };
    return {
      json: { format: "cs2-raw", type, version: version.toString(), ...figures },
      lines: ["Raw PathInformation records", ...figureLines(figures)],
    };
  }

  explain(): Content {
    return explainRaw(
      this.input,
      (reader, { framing }) => walkPathInformation(reader, framing),
      () => this.records(),
    );
  }

  async check(): Promise<Finding[]> {
    return checkPathInformation(this.records());
  }

  compared(versionFlag: string): PathInformation[] {
    return decodePathInformation(this.input.bytes, this.input.versionedBy(versionFlag).layout());
  }

  diff(other: Dataset): Promise<Differences> {
    return diffDatasets(this, other);
  }

  async patch(): Promise<Edit> {
    throw new PathpackError("usage", "patch edits paths", {
      hint: "for records, give --component PathInformation and --rows FILE",
    });
  }

  async migrate(output: string): Promise<Edit> {
    return migrate(this.input, this.request, output);
  }
}
