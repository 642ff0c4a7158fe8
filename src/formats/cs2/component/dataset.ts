// What the commands do with one component, wherever its rows come from.

import { PathpackError, withDetails } from "../../../base/errors.js";
import { displayName } from "../../../base/file-names.js";
import { plural } from "../../../base/wording.js";
import type { ComponentLayout } from "../../../layout/definition.js";
import { compareRows } from "../../../layout/diff.js";
import type { RowSet } from "../../../layout/rows/row-set.js";
import { type RowTextOptions, readTextRows, type TextRow } from "../../../layout/rows/rows-from-text.js";
import { tablesOfRows } from "../../../layout/rows/rows-to-text.js";
import { listNameOf, type RowNode } from "../../../layout/shape.js";
import type { TableForm } from "../../../text/write/table.js";
import { writeTables } from "../../../text/write/write-tables.js";
import type { Content, Dataset, Difference, InputFile, Report, Request } from "../../format.js";
import { figureLines } from "../../report.js";
import { inTableForms } from "../../table-decoders.js";
import { OTHER_NUMBERING } from "../diff.js";

export interface Loaded {
  readonly rows: RowSet;
  /** Why some rows are missing. It is reported after the others. */
  readonly failure?: PathpackError;
  /** Whether this entity's row is missing because its block does not fit. A system's row has no entity. */
  isUnread?(entity: number | undefined): boolean;
}

export abstract class ComponentDataset implements Dataset {
  readonly decode: Dataset["decode"] = {
    ...inTableForms((form) => this.output((rows) => this.table(rows, form))),
    raw: () => this.output((rows) => [this.rawOf(rows)]),
  };

  constructor(
    readonly request: Request,
    readonly layout: ComponentLayout,
    private readonly format: string,
  ) {}

  /** The selected rows. `versionFlag` is the flag that gives a raw file's version, if not the usual one. */
  protected abstract load(versionFlag?: string): Promise<Loaded>;
  protected abstract rawOf(rows: RowSet): Uint8Array;

  async info(): Promise<Report> {
    const { rows, failure } = await this.load();
    const elements = rows.node.kind === "list" ? { elements: rows.columns([]).length } : {};
    const figures = { rows: rows.length, ...elements, bytes: rows.data.length };
    return {
      json: { ...this.headingOf(rows), ...figures },
      lines: [this.layout.name, ...figureLines(figures)],
      failure,
    };
  }

  async diff(other: Dataset): Promise<Iterable<Difference>> {
    // Only a save too damaged to open is something else, and its `info` throws the reason.
    if (!(other instanceof ComponentDataset)) await other.info();
    const sides = [await this.whole("from"), await (other as ComponentDataset).whole("to")];
    const [a, b] = sides.map(({ rows }) => rows);
    const { coverage } = this.request.host;
    if (a.labels && b.labels && a.labels.save !== b.labels.save) coverage.add(OTHER_NUMBERING);
    const component = this.layout.name;
    return (function* () {
      for (const difference of compareRows(a, b)) {
        if (!sides.some(({ isUnread }) => isUnread?.(difference.entity))) yield { ...difference, component };
      }
    })();
  }

  /** The file of `--rows`. */
  protected async editedRows(node: RowNode, options: RowTextOptions): Promise<TextRow[]> {
    const path = this.request.options.text("rows");
    if (path === undefined)
      throw new PathpackError("usage", "give the edited rows with --rows FILE", {
        hint: "`decode --component` writes them",
      });
    return textRowsOf(await this.request.host.open(path), node, this.request, options);
  }

  private async whole(versionFlag: string): Promise<Loaded> {
    try {
      const loaded = await this.load(versionFlag);
      if (loaded.failure) throw loaded.failure;
      return loaded;
    } catch (error) {
      throw withDetails(error, { file: displayName(this.request.inputs[0].path) });
    }
  }

  private async output(
    render: (rows: RowSet) => Iterable<string | Uint8Array> | AsyncIterable<Uint8Array>,
  ): Promise<Content> {
    const { rows, failure } = await this.load();
    if (rows.length === 0 && !failure && this.request.host.coverage.isAnswered)
      this.request.host.note(`there is no row of ${this.layout.name} to show`);
    const content = render(rows);
    if (!failure) return content;
    return (async function* () {
      yield* content;
      throw failure;
    })();
  }

  private table(rows: RowSet, form: TableForm): AsyncIterable<Uint8Array> {
    return writeTables(tablesOfRows(rows, form), form, {
      heading: this.headingOf(rows),
      listName: listNameOf(rows.node),
      note: (text) => this.request.host.note(text),
    });
  }

  private headingOf({ options }: RowSet): object {
    return { format: this.format, version: `${options.version}`, component: this.layout.name };
  }
}

export async function textRowsOf(
  file: InputFile,
  node: RowNode,
  { options, host }: Request,
  how: RowTextOptions,
): Promise<TextRow[]> {
  if (file.size === 0) host.note("the text is empty; did the export fail?");
  try {
    const reading = { ...how, allowLoss: options.has("allow-loss"), progress: host.progress("Reading rows") };
    const { rows, absentColumns, lossCount } = await readTextRows(node, file, reading);
    if (how.storedValues && absentColumns.length > 0)
      host.note(`the sheet has no column ${absentColumns.join(", ")}, so the stored values are kept`);
    if (lossCount > 0) host.note(`${plural(lossCount, "record")} lost a value that this form has no place for`);
    return rows;
  } catch (error) {
    throw withDetails(error, { file: displayName(file.path) });
  }
}

export function describeRowChanges(lines: readonly string[]): string[] {
  return [...lines, lines.length === 0 ? "nothing to change" : `${plural(lines.length, "row")} changed`];
}
