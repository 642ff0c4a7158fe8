// What every write of a component's blocks must pass, whoever made the bytes.

import { attempt, PathpackError } from "../../base/errors.js";
import type { Columns } from "../../layout/columns/columns.js";
import type { ComponentLayout } from "../../layout/definition.js";
import { FollowedReferences } from "../check/followed-references.js";
import { PATH_ELEMENT, PATH_INFORMATION, PATH_INFORMATIONS, PATH_OWNER, ROUTE_PATH_SYSTEM } from "../paths/names.js";
import type { Save } from "../save.js";
import { adviseGameDll, isNewerThanLayout } from "../unread.js";
import type { Block } from "./blocks.js";
import { archetypesToRead, blocksOfTypes } from "./component.js";
import { LayoutBlock } from "./layout-block.js";
import { ComponentKind, type ComponentType } from "./tables.js";

// Readers of real saves from newer games confirm these.
const KNOWN_UNCHANGED = [PATH_ELEMENT, PATH_OWNER, PATH_INFORMATION, PATH_INFORMATIONS, ROUTE_PATH_SYSTEM];
const RECORDS = "";

export class WriteGuard {
  private readonly references: FollowedReferences;
  private proven: Set<string> | undefined;

  constructor(
    private readonly save: Save,
    private readonly type: ComponentType,
    private readonly layout: ComponentLayout,
  ) {
    this.references = new FollowedReferences(save);
  }

  async check(block: Block, old?: Block): Promise<void> {
    // A mistake in one row would garble every later row in the game, so the block is read back first.
    const written = filledParts(new LayoutBlock(this.save, block, this.layout).columns({ only: [] }));
    this.references.refuseNew(block, old, this.layout);
    if (KNOWN_UNCHANGED.includes(this.type.name) || this.type.kind & ComponentKind.Empty) return;
    if (!(await isNewerThanLayout(this.save, this.layout))) return;
    this.proven ??= await this.partsThatFit();
    const unproven = written.find((part) => !this.proven?.has(part));
    if (unproven === undefined) return;
    throw this.refusal(
      `it stores no ${unproven === RECORDS ? "record" : `item of ${unproven}`} that would show that the layout still holds`,
    );
  }

  private async partsThatFit(): Promise<Set<string>> {
    const parts = new Set<string>();
    for (const archetype of archetypesToRead(this.save, this.type)) {
      const [block] = await blocksOfTypes(this.save, archetype, [this.type]);
      const columns = attempt(() => new LayoutBlock(this.save, block, this.layout).columns({ only: [] }));
      if (columns instanceof PathpackError) throw this.refusal(`some of its data does not fit (${columns.message})`);
      for (const part of filledParts(columns)) parts.add(part);
    }
    return parts;
  }

  private refusal(why: string): PathpackError {
    const reason = `${this.type.name} is not written: this save is newer than the layout, and ${why}`;
    return new PathpackError("refused", reason, { advice: adviseGameDll });
  }
}

/** The records, and each list inside them, unless there are none. An empty list fits any layout of its items. */
function filledParts({ length, lists }: Columns): string[] {
  const filled = Object.entries(lists).filter(([, starts]) => starts[starts.length - 1] > 0);
  return length > 0 ? [RECORDS, ...filled.map(([path]) => path)] : [];
}
