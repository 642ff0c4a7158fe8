// A raw file of one component: records back to back, or counted buffers.

import { concatBytes } from "../../../base/bytes.js";
import { attempt, PathpackError, withDetails } from "../../../base/errors.js";
import type { Finding } from "../../../base/finding.js";
import { plural } from "../../../base/wording.js";
import type { ComponentLayout } from "../../../layout/definition.js";
import { EXPLAIN_HEADING, explainNode } from "../../../layout/explain.js";
import { describeRowLoss, migrateRows } from "../../../layout/migrate.js";
import { rowShapeOf } from "../../../layout/resolve.js";
import { editRow } from "../../../layout/rows/edit-row.js";
import { RowSet } from "../../../layout/rows/row-set.js";
import type { RowNode } from "../../../layout/shape.js";
import type { Context } from "../../../serialization/context.js";
import { TracingReader } from "../../../serialization/tracing-reader.js";
import { libraryFor } from "../../csharp/library.js";
import { messageWithFlags } from "../../flag-advice.js";
import type { Dataset, Destination, Edit, Request } from "../../format.js";
import { parseInteger } from "../../options.js";
import { RawInput, rawShapeFrom } from "../raw/input.js";
import { hexLines } from "../raw/write.js";
import { ComponentDataset, describeRowChanges, type Loaded, textRowsOf } from "./dataset.js";
import { framed, unframed } from "./framing.js";
import { givenContext, guessContext, newestContext } from "./raw-context.js";

export async function open(request: Request): Promise<Dataset> {
  return new ComponentInRaw(request, await rawLayoutFor(request), await RawInput.load(request));
}

export async function encode(request: Request, output: string): Promise<Edit> {
  const layout = await rawLayoutFor(request);
  const { framing, hex } = rawShapeFrom(request.options);
  const context = givenContext(layout, request, ["game-version"]) ?? newestContext(layout, request);
  const node = rowShapeOf(layout, context);
  const rows = await textRowsOf(request.inputs[0].files[0], node, request, context);
  const stored = rows.flatMap((row) => row.bytes ?? []);
  if (stored.length < rows.length)
    request.host.note(`left out ${plural(rows.length - stored.length, "row")} with no data`);
  const bytes = framed(layout, concatBytes(stored), stored.length, framing);
  return {
    report: [`${countOf(node, stored.length)}, in the form of ${context.version.label}`],
    files: [{ path: output, content: hex ? hexLines(bytes) : bytes }],
  };
}

export async function rawLayoutFor(request: Pick<Request, "options" | "host">): Promise<ComponentLayout> {
  const layout = (await libraryFor(request)).find(request.options.text("component") as string);
  if (layout.kind === "empty")
    throw new PathpackError("refused", `${layout.name} is saved without data, so it has no raw form`);
  return layout;
}

function countOf(node: RowNode, count: number): string {
  return plural(count, node.kind === "list" ? "buffer" : "record");
}

class ComponentInRaw extends ComponentDataset {
  readonly rules = ["size-mismatch"];

  constructor(
    request: Request,
    layout: ComponentLayout,
    private readonly input: RawInput,
  ) {
    super(request, layout, "cs2-raw");
  }

  protected async load(versionFlag?: string): Promise<Loaded> {
    const all = this.read(this.context({ versionFlag }));
    const chosen = this.chosenRows(all);
    if (!chosen) return { rows: all };
    const bytes = [...all].filter((_, index) => chosen.includes(index)).map((row) => row.bytes);
    return { rows: new RowSet(all.node, concatBytes(bytes), all.options) };
  }

  protected rawOf({ data, count }: RowSet): Uint8Array {
    return framed(this.layout, data, count, this.input.shape.framing);
  }

  async check(): Promise<Finding[]> {
    const error = attempt(() => this.read(this.context()));
    if (!(error instanceof PathpackError)) return [];
    if (["ambiguous", "usage", "limit"].includes(error.code)) throw error;
    return [
      { rule: "size-mismatch", severity: "error", message: messageWithFlags(error), component: this.layout.name },
    ];
  }

  /** Bytes that fit no form are what `explain` is for, so it goes on with the newest. */
  *explain(): Generator<string> {
    const found = attempt(() => this.context());
    if (found instanceof PathpackError && ["ambiguous", "usage"].includes(found.code)) throw found;
    const context = found instanceof PathpackError ? newestContext(this.layout, this.request) : found;
    const { bytes, shape } = this.input;
    const reader = new TracingReader(bytes, { ...context, lenient: shape.lenient });
    if (shape.framing === "block") reader.begin("block");
    yield EXPLAIN_HEADING;
    yield* explainNode(
      rowShapeOf(this.layout, context, this.layout.kind === "buffer" && shape.framing !== "elements"),
      reader,
    );
    // The trace passes over a size that is too large; this does not.
    this.read(context);
  }

  async migrate(output: string): Promise<Edit> {
    const { layout, request } = this;
    const { options } = request;
    const from = this.context({ versionFlag: "from", isForWriting: true });
    const to =
      givenContext(layout, request, ["to"], "to-format-tags") ?? newestContext(layout, request, "to-format-tags");
    const own = options.text("own-version");
    const { node, data } = this.read(from);
    const ownVersion = own === undefined ? undefined : parseInteger("own-version", own);
    const { bytes, count, losses } = migrateRows(layout, data, {
      from,
      to,
      ownVersion,
      lenient: this.input.shape.lenient,
      allowLoss: options.has("allow-loss"),
    });
    const asOwn = layout.ownVersion ? `, as own version ${ownVersion ?? layout.ownVersion.current}` : "";
    return {
      report: [
        ...losses.map((loss) => `lost: ${describeRowLoss(loss)}`),
        `${countOf(node, count)} from ${from.version.label} to ${to.version.label}${asOwn}`,
      ],
      files: [{ path: output, content: framed(layout, bytes, count, this.input.shape.framing) }],
    };
  }

  async patch({ output }: Destination): Promise<Edit> {
    const all = this.read(this.context({ isForWriting: true }));
    const { node, options } = all;
    const rows = [...all];
    const chosen = this.chosenRows(all);
    const name = node.kind === "list" ? "buffer" : "record";
    const changes: string[] = [];
    for (const edit of await this.editedRows(node, { ...options, storedValues: (index) => rows[index]?.values })) {
      const { number, line, hasEntity, enabled } = edit;
      try {
        if (hasEntity || enabled === false)
          throw new PathpackError("refused", "this row is from a save, and a raw file has no entities");
        if (number >= rows.length)
          throw new PathpackError("refused", `the file has only ${countOf(node, rows.length)}`);
        const edited = (chosen?.includes(number) ?? true) && editRow(node, rows[number], edit, options);
        if (!edited) continue;
        rows[number] = edited.row;
        changes.push(`${name} ${number}: ${edited.description}`);
      } catch (error) {
        throw withDetails(error, { within: `the row at line ${line}` });
      }
    }
    const { framing, hex } = this.input.shape;
    const bytes = framed(this.layout, concatBytes(rows.map((row) => row.bytes)), rows.length, framing);
    const inPlace =
      changes.length > 0 ? [{ path: this.request.inputs[0].path, content: hex ? hexLines(bytes) : bytes }] : [];
    return {
      report: describeRowChanges(changes),
      files: output === undefined ? inPlace : [{ path: output, content: bytes }],
    };
  }

  private read(context: Context): RowSet {
    const { bytes, shape } = this.input;
    return unframed(this.layout, bytes, shape.framing, { ...context, lenient: shape.lenient });
  }

  private chosenRows(all: RowSet): number[] | undefined {
    return this.request.options.list("buffer")?.map((text) => parseInteger("buffer", text, 0, all.length - 1));
  }

  private context({ versionFlag = "game-version", isForWriting = false } = {}): Context {
    const given = givenContext(this.layout, this.request, [versionFlag, "game-version"]);
    if (given) return given;
    const { context, name, isNewest, hasOthers } = guessContext(
      this.layout,
      this.request,
      versionFlag,
      (candidate) => this.read(candidate).data,
    );
    if (isForWriting && !isNewest) {
      throw new PathpackError("refused", `these bytes fit the form of ${name}, but so can new data cut short`, {
        hint: `if they really are that old, say so with --${versionFlag} ${name}`,
      });
    }
    if (hasOthers)
      this.request.host.note(`no --${versionFlag} given; reading the form of ${name}, the only one that fits`);
    return context;
  }
}
