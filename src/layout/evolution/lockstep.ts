// Walks an old and a new shape side by side, over all old records at once, to find each place where reading can go
// wrong. It only says where. misreading.ts then judges one record from each such place, and words the fault.

import type { Context } from "../../serialization/context.js";
import type { ComponentLayout } from "../definition.js";
import { shapeOf } from "../resolve.js";
import { isInteger } from "../scalars.js";
import type { StructNode, Test } from "../shape.js";
import type { Value } from "../value.js";
import { ownVersionsOf, plainValueOf } from "./forms.js";
import { type BitRange, FALSE, type Formula, type Formulas, TRUE } from "./formulas.js";
import { areSwapped, isEndMark, passesOver, sizeOf, slipsBetween } from "./misreading.js";
import { type FlatRecord, isUnused, makeRecord, oneOf, type Slot, THE_VALUE } from "./records.js";
import { edgesOf, isVersionName, steeringOf } from "./steering.js";
import { type ReadStep, type StoredBits, Unfolding, type ValueStep } from "./steps.js";

type ListStep = Extract<ReadStep, { kind: "list" }>;

/** The records for which the reader has come to the old step `index`. */
interface Position {
  readonly index: number;
  /** How many bytes of that step's value are passed already, or if negative, how many of the new step's are filled. */
  readonly lead: number;
  readonly when: Formula;
}

const END: ReadStep = { kind: "end", when: TRUE };

export class Lockstep {
  /** For a new slot's key, that of the old slot whose bytes it reads, if it has another. */
  readonly formerKeys = new Map<string, string>();
  /** For each place where reading may go wrong, the old records that come there. If there is none, all are read rightly. */
  readonly suspects: readonly Formula[];

  private readonly shapes: readonly [StructNode, StructNode];
  private readonly unfolding: Unfolding;
  private readonly logic: Formulas;
  private readonly saved: ReadStep[];
  private readonly values: ValueStep[];
  private readonly found: Formula[] = [];
  private readonly renamings: { saved: ValueStep; read: ValueStep; when: Formula }[] = [];

  constructor(
    private readonly old: ComponentLayout,
    now: ComponentLayout,
    private readonly context: Context,
  ) {
    this.shapes = [shapeOf(old, context), shapeOf(now, context)];
    const steering = this.shapes.flatMap((shape) => [...steeringOf(shape).values()]);
    this.unfolding = new Unfolding(steering.flatMap(({ tests }) => tests));
    const { logic } = this.unfolding;
    this.logic = logic;
    const steps = [...this.unfolding.stepsOf(this.shapes[0])];
    this.saved = steps.filter(({ kind }) => kind !== "refusal");
    this.values = steps.filter((step) => step.kind === "value");

    let positions: Position[] = [{ index: 0, lead: 0, when: TRUE }];
    for (const read of this.unfolding.stepsOf(this.shapes[1])) positions = this.advance(positions, read);
    this.advance(positions, END);

    const isWritten = logic.all([
      ...steps.filter(({ kind }) => kind === "refusal").map(({ when }) => logic.not(when)),
      ...this.values.filter(({ bits }) => logic.mentions(bits)).map((step) => this.possibleIn(step)),
    ]);
    this.suspects = this.found.map((when) => logic.and(when, isWritten)).filter((when) => when !== FALSE);
    for (const { saved, read, when } of this.renamings) {
      if (!this.formerKeys.has(read.slot.key) && logic.and(when, isWritten) !== FALSE)
        this.formerKeys.set(read.slot.key, saved.slot.key);
    }
  }

  /** The smallest of these records, of today's own version if there is one. Then one with lists of several lengths. */
  *examplesOf(suspect: Formula): Generator<FlatRecord> {
    const { logic } = this;
    const counts = this.saved.flatMap((step) => (step.kind === "list" ? step.count : []));
    const current = this.values.flatMap((step) => {
      const version = step.slot.holder?.ownVersion?.current;
      return version === undefined ? [] : [this.holding(step, version)];
    });
    const absent = this.saved.map(({ when }) => logic.not(when));
    const longer = counts.map((count, index) => this.holding(count, 2 + (index % 3)));
    for (const wishes of counts.length > 0 ? [absent, longer] : [absent]) {
      const record = this.recordIn([...current, ...wishes].reduce((all, wish) => logic.and(all, wish) || all, suspect));
      if (record) yield record;
    }
  }

  /** Takes one step of the new shape. */
  private advance(positions: readonly Position[], read: ReadStep): Position[] {
    const { logic } = this;
    if (read.kind === "refusal") {
      for (const { when } of positions) this.found.push(logic.and(when, read.when));
      return positions.map((position) => ({ ...position, when: logic.butNot(position.when, read.when) }));
    }
    if (read.kind === "value") read.sources = [];
    const [open, next]: Position[][] = [[...positions], []];
    const add = (to: Position[], index: number, lead: number, when: Formula): void => {
      const at = to.findIndex((other) => other.index === index && other.lead === lead);
      if (at >= 0) to[at] = { index, lead, when: logic.any([to[at].when, when]) };
      else if (when !== FALSE) to.push({ index, lead, when });
    };
    while (open.length > 0) {
      const { index, lead, when } = open.sort((a, b) => b.index - a.index).pop() as Position;
      const saved = this.saved[index] ?? END;
      const [held, lacked] = [logic.and(when, saved.when), logic.butNot(when, saved.when)];
      add(next, index + 1, lead, logic.butNot(lacked, read.when));
      add(open, index + 1, lead, logic.and(lacked, read.when));
      add(next, index, lead, logic.butNot(held, read.when));
      const both = logic.and(held, read.when);
      if (both === FALSE) continue;
      if (saved.kind !== "value" || read.kind !== "value") {
        add(next, index + 1, 0, this.meetMarks(saved, read, both));
        continue;
      }
      const inStep = this.meetValues(saved, read, both, lead);
      const [savedLeft, readLeft] = [sizeOf(saved.slot) - Math.max(lead, 0), sizeOf(read.slot) + Math.min(lead, 0)];
      if (savedLeft < readLeft) add(open, index + 1, readLeft - savedLeft - sizeOf(read.slot), inStep);
      else {
        const isSplit = savedLeft > readLeft;
        // A value that is pieced together from spare bytes may be anything, so it keeps bits of its own.
        if (inStep !== FALSE) read.sources.push({ when: inStep, bits: isSplit || lead !== 0 ? read.bits : saved.bits });
        add(next, isSplit ? index : index + 1, isSplit ? Math.max(lead, 0) + readLeft : 0, inStep);
      }
    }
    return next;
  }

  /** Gives the records for which the reader stays in step, as does `meetValues`. */
  private meetMarks(saved: ReadStep, read: ReadStep, when: Formula): Formula {
    let agrees = saved.kind === read.kind && (saved === END) === (read === END) ? TRUE : FALSE;
    if (saved.kind === "list" && read.kind === "list") agrees = this.haveOneCount(saved, read);
    this.found.push(this.logic.butNot(when, agrees));
    return this.logic.and(when, agrees);
  }

  private haveOneCount(saved: ListStep, read: ListStep): Formula {
    const isSame = (a: BitRange, b: BitRange): boolean => a.first === b.first && a.width === b.width;
    const shared = saved.count.flatMap((old) =>
      read.count.filter(({ bits }) => isSame(bits, old.bits)).map(({ when }) => this.logic.and(when, old.when)),
    );
    return this.logic.any(shared);
  }

  private meetValues(saved: ValueStep, read: ValueStep, when: Formula, lead: number): Formula {
    const { logic } = this;
    let misplaced = FALSE;
    if (saved.slot.path !== read.slot.path) {
      const namesakes = isUnused(read.slot) ? [] : this.values.filter(({ slot }) => slot.path === read.slot.path);
      misplaced = areSwapped(saved.slot, read.slot, this.shapes) ? TRUE : logic.any(namesakes.map(({ when }) => when));
      this.renamings.push({ saved, read, when });
    }
    if (!passesOver(saved.slot, read.slot)) {
      const [slips, isSameSize] = [slipsBetween(saved.slot, read.slot), saved.bits.width === read.bits.width];
      const isAligned = saved.type === read.type || sizeOf(saved.slot) === sizeOf(read.slot);
      if (lead !== 0 || !isSameSize || !isAligned) misplaced = TRUE;
      else for (const { test } of slips) this.found.push(logic.and(when, this.unfolding.passes(saved, test)));
    }
    this.found.push(logic.and(when, misplaced));
    return logic.butNot(when, misplaced);
  }

  /** The values that the old release can have saved in a slot. */
  private possibleIn(step: ValueStep): Formula {
    const { slot, type, bits } = step;
    const { logic } = this;
    const passing = (test: Test): Formula => this.unfolding.passes(step, test);
    const below = (count: number): Formula => logic.between(bits, 0n, BigInt(count - 1));
    if (slot.role === "version") return passing(oneOf(ownVersionsOf(slot, this.shapes[0]) as number[]));
    if (slot.bits) return below(2 ** slot.bits.parts.reduce((sum, { width }) => sum + width, 0));
    if (type === "bool") return below(2);
    if (type === "entity") return passing({ reference: THE_VALUE, is: ">=", value: -1 });
    const named = [...(slot.names?.numbers ?? [])].filter(([name]) => !isEndMark(name)).map(([, number]) => number);
    if (named.length > 0 && !slot.names?.isFlags) return passing(oneOf(named));
    if (named.length > 0) return logic.not(logic.anyBitOf(bits, ~named.reduce<bigint>((a, b) => a | BigInt(b), 0n)));
    if (!isInteger(type) || slot.role !== "value") return TRUE;

    // A version number that the layout does not declare is taken never to have gone past the highest that is tested.
    const keys = [slot.key, ...this.renamings.filter(({ saved }) => saved === step).map(({ read }) => read.slot.key)];
    const isTested = keys.some((key) => this.shapes.some((shape) => steeringOf(shape).get(key)?.tests.length));
    if (!isTested || !keys.some(isVersionName)) return TRUE;
    const tested = (steeringOf(this.shapes[0]).get(slot.key)?.tests ?? []).flatMap((test) => edgesOf(test).slice(1, 2));
    const highest = Math.max(1, ...tested.map(Number));
    return logic.butNot(
      passing({ reference: THE_VALUE, is: "<=", value: highest }),
      passing({ reference: THE_VALUE, is: "<", value: 1 }),
    );
  }

  private holding(value: StoredBits, number: number): Formula {
    return this.logic.equals(value.bits, this.unfolding.rawOf(value, number));
  }

  /** A value that no formula asks about is a plain one. All the items of a list take the same branches. */
  private recordIn(records: Formula): FlatRecord | undefined {
    const { logic, unfolding } = this;
    const chosen = new Map<ValueStep, Value>();
    let rest = records;
    for (const step of this.values.filter(({ bits }) => logic.mentions(bits))) {
      const allows = (raw: bigint): boolean => logic.and(rest, logic.equals(step.bits, raw)) !== FALSE;
      const raw =
        [0, 1, 2, -1].map((number) => unfolding.rawOf(step, number)).find(allows) ?? logic.leastIn(step.bits, rest);
      rest = logic.and(rest, logic.equals(step.bits, raw));
      chosen.set(step, unfolding.valueOf(step.type, raw));
    }
    const stored = this.saved.filter(({ when }) => logic.and(rest, when) !== FALSE);
    const lists = new Set(stored.flatMap((step) => (step.kind === "list" ? [step.path] : [])));
    const byPath = new Map(stored.flatMap((step) => (step.kind === "value" ? [[step.slot.path, step]] : [])));
    const inFirstItem = ({ path }: Slot): string =>
      path.split(/(?=\[)/).reduce((outer, part) => outer + (lists.has(outer) ? part.replace(/\d+/, "0") : part));
    let position = 0;
    return makeRecord(
      this.old,
      this.context,
      (slot) => chosen.get(byPath.get(inFirstItem(slot)) as ValueStep) ?? plainValueOf(slot, position++),
    );
  }
}
