// Where each field of a shape goes among the columns.

import { PathpackError } from "../../base/errors.js";
import { listSome, quote } from "../../base/wording.js";
import type { Node, Reference } from "../shape/shape.js";
import type { RowNode } from "../wire/rows.js";
import type { ColumnType } from "./column.js";

/** One field path. Alternatives of one name share a slot. */
export class Slot {
  readonly children = new Map<string, Slot>();
  /** Set where the path is a list. */
  item?: Slot;
  /** Set where the path is a single value. */
  type?: ColumnType;
  /** The slots that it may read as a copy of. */
  readonly sources = new Set<Slot>();
  isWanted = false;
  mayBeAbsent = false;

  constructor(
    /** Such as `bezier.a.x` or `stops[].entity`. */
    readonly path: string,
    /** 0 for the rows. The items of each list are numbered on their own. */
    readonly level: number,
    readonly id: number,
  ) {}
}

export class Slots {
  readonly all: Slot[] = [];
  readonly root: Slot;
  /** The list whose items make each level after 0. */
  readonly lists: Slot[] = [];

  /** `only` names the columns to keep, or the fields that hold them. */
  constructor(node: RowNode, only?: readonly string[] | "entities") {
    this.root = this.add("", 0);
    this.visit(node, this.root, [], false);
    const leaves = this.all.filter(({ type }) => type);
    const isBelow = ({ path }: Slot, name: string): boolean =>
      path === name || path.startsWith(`${name}.`) || path.startsWith(`${name}[`);
    for (const name of typeof only === "object" ? only : []) {
      if (isDeclared(node, name)) continue;
      throw new PathpackError("not-found", `there is no field ${quote(name)}`, {
        expected: `one of ${listSome(
          leaves.map(({ path }) => path),
          40,
        )}`,
      });
    }
    const wanted = new Set(
      leaves.filter((slot) =>
        only === "entities" ? slot.type === "entity" : (only?.some((name) => isBelow(slot, name)) ?? true),
      ),
    );
    for (const slot of wanted) {
      slot.isWanted = true;
      for (const source of slot.sources) wanted.add(source);
    }
  }

  get columns(): Slot[] {
    return this.all.filter(({ isWanted }) => isWanted);
  }

  private add(path: string, level: number): Slot {
    const slot = new Slot(path, level, this.all.length);
    this.all.push(slot);
    return slot;
  }

  private childOf(slot: Slot, name: string): Slot {
    const child = slot.children.get(name) ?? this.add(slot.path ? `${slot.path}.${name}` : name, slot.level);
    slot.children.set(name, child);
    return child;
  }

  private visit(node: Node, slot: Slot, open: readonly Slot[], mayBeAbsent: boolean): void {
    slot.mayBeAbsent ||= mayBeAbsent;
    switch (node.kind) {
      case "block":
        this.visit(node.inner, slot, open, mayBeAbsent);
        break;
      case "list":
        slot.item ??= this.add(slot === this.root ? "" : `${slot.path}[]`, this.lists.push(slot));
        this.visit(node.item, slot.item, open, false);
        break;
      case "bits":
        for (const part of node.parts) this.visit(part.node, this.childOf(slot, part.name), open, mayBeAbsent);
        break;
      case "struct":
        for (const { name, test, substitutes, node: inner } of node.members) {
          if (test === false && substitutes.every(({ readsAs }) => readsAs === "computed")) continue;
          const child = this.childOf(slot, name);
          this.visit(inner, child, [...open, slot], mayBeAbsent || test !== true);
          for (const { readsAs } of substitutes) {
            if (typeof readsAs === "object" && "copy" in readsAs)
              linkSources(child, slotAt(readsAs.copy, [...open, slot]));
          }
        }
        break;
      default: {
        const type = node.kind === "bytes" || node.type === "char" || node.type === "string" ? "any" : node.type;
        slot.type = slot.type === undefined || slot.type === type ? type : "any";
      }
    }
  }
}

/** Undefined if the field is never there in this context. `open` is the enclosing structs, innermost last. */
export function slotAt({ up, path }: Reference, open: readonly Slot[]): Slot | undefined {
  return path.reduce<Slot | undefined>((slot, name) => slot?.children.get(name), open.at(-1 - up));
}

function linkSources(slot: Slot, source: Slot | undefined): void {
  if (!source) return;
  if (source.type) slot.sources.add(source);
  for (const [name, child] of slot.children) linkSources(child, source.children.get(name));
}

/** Whether the layout has this field in any context. */
export function isDeclared(node: Node, path: string): boolean {
  const has = (at: Node | undefined, steps: string[]): boolean => {
    if (!at || steps.length === 0) return at !== undefined;
    if (at.kind === "list" || at.kind === "block") return has(at.kind === "list" ? at.item : at.inner, steps);
    if (at.kind === "bits") return steps.length === 1 && at.parts.some(({ name }) => name === steps[0]);
    if (at.kind !== "struct") return false;
    const live = at.members.filter(({ name }) => name === steps[0]).map((member) => member.node);
    return [...live, at.declared.get(steps[0])].some((inner) => has(inner, steps.slice(1)));
  };
  return has(node, String(path).replaceAll("[]", "").split("."));
}
