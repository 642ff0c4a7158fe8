// Turns each serializable type into a struct of a layout, once.

import { attempt, PathpackError, withDetails } from "../base/errors.js";
import { checkTypeStructure, LAYOUT_LIMITS } from "../layout/check-structure.js";
import type { FieldType, StructType } from "../layout/definition.js";
import { asWarning, compareSides, type SideComparison } from "./check/compare-sides.js";
import { lostValues, type Members } from "./check/losses.js";
import { allSlots, droppedValues, unsavedFields } from "./check/members.js";
import { entriesOf, enumTypeOf, type NamedType } from "./fields/enums.js";
import { lossOf } from "./fields/fate.js";
import { slotsOf } from "./fields/slots.js";
import { type Deserialized, structOf } from "./fields/struct.js";
import { type NotKept, problemOf } from "./imported.js";
import { constructedVersions, followDeserialize, followSerialize, readsOwnState } from "./run/follow.js";
import type { FrontEnd, Interpreter } from "./run/run.js";
import type { Trace } from "./run/trace.js";
import type { Origin } from "./symbolic/decision.js";
import { type CSharpType, type Declaration, primitiveOf, type Types, typeOfDeclaration } from "./types/types.js";

export interface ImportedRecord {
  /** Or why there is none. */
  readonly struct: StructType | PathpackError;
  readonly findings: SideComparison["findings"];
  readonly notKept: readonly NotKept[];
  /** Undefined if `Serialize` cannot be followed. */
  readonly written?: Trace;
  /** Those, and the same within its nested structs. */
  readonly changedParts?: readonly string[];
}

export class Records implements Interpreter {
  readonly types: Types;
  /** Undefined while a type is being followed. */
  readonly records = new Map<Declaration, ImportedRecord | undefined>();
  readonly enums = new Map<Declaration, NamedType>();
  #depth = 0;
  readonly #inPlace = new Map<Declaration, boolean>();

  constructor(readonly frontEnd: FrontEnd) {
    this.types = frontEnd.types;
  }

  storedTypeOf(type: CSharpType): FieldType | undefined {
    const { declaration, catalogued } = type;
    if (!declaration) return catalogued ?? primitiveOf(type);
    if (!this.types.isSerializable(declaration)) return undefined;
    const { struct } = this.recordOf(declaration);
    if (struct instanceof PathpackError) throw struct;
    return struct;
  }

  changedPartsOf({ declaration }: CSharpType): readonly string[] {
    return (declaration && this.records.get(declaration)?.changedParts) ?? [];
  }

  isFollowedInPlace({ declaration }: CSharpType): boolean {
    if (!declaration || !this.types.isSerializable(declaration)) return false;
    if (declaration.kind !== "struct") return true;
    if (!this.#inPlace.has(declaration) && this.#depth < LAYOUT_LIMITS.depth) {
      // Set first, for a struct that holds a list of its own kind.
      this.#inPlace.set(declaration, false);
      this.#depth++;
      this.#inPlace.set(declaration, attempt(() => readsOwnState(declaration, this)) === true);
      this.#depth--;
    }
    return this.#inPlace.get(declaration) === true;
  }

  namesOf(type: CSharpType | undefined): NamedType | undefined {
    const { declaration, catalogued } = type ?? {};
    if (catalogued) return "enum" in catalogued || "flags" in catalogued ? catalogued : undefined;
    if (declaration?.kind !== "enum") return undefined;
    const names = this.enums.get(declaration) ?? enumTypeOf(declaration, this);
    this.enums.set(declaration, names);
    return names;
  }

  recordOf(declaration: Declaration): ImportedRecord {
    const known = this.records.get(declaration);
    if (known) return known;
    if (this.records.has(declaration)) {
      throw new PathpackError("unsupported", `${declaration.name} contains itself`, declaration.place);
    }
    if (this.#depth >= LAYOUT_LIMITS.depth)
      throw new PathpackError("limit", "structs are nested too deeply", declaration.place);
    this.records.set(declaration, undefined);
    this.#depth++;
    const trace = attempt(() => followDeserialize(declaration, this));
    const record =
      trace instanceof PathpackError ? { struct: trace, findings: [], notKept: [] } : this.#build(declaration, trace);
    this.#depth--;
    this.records.set(declaration, record);
    return record;
  }

  #build(declaration: Declaration, trace: Trace): ImportedRecord {
    const { findings, ownVersion, constants, written } = this.#compare(declaration, trace);
    const built = attempt(() => {
      try {
        const slots = slotsOf(trace.steps, ownVersion?.read);
        const source: Deserialized = { trace, slots, ownVersion, constants, namesOf: (type) => this.namesOf(type) };
        const notKept = allSlots(slots).flatMap(([field, slot]) => {
          const how = lossOf(slot, trace, slot.step.guard);
          return how ? [{ field, how }] : [];
        });
        const nested = allSlots(slots).flatMap(([field, { step }]) =>
          step.kind === "transfer" ? (step.changedParts ?? []).map((part) => `${field}.${part}`) : [],
        );
        const changedParts = [...notKept.map(({ field }) => field), ...nested];
        const struct = { name: declaration.name, ...structOf(source) };
        checkTypeStructure(struct);
        return { struct, notKept, changedParts, dropped: droppedValues(source) };
      } catch (error) {
        throw withDetails(error, trace.place);
      }
    });
    if (built instanceof PathpackError) return { struct: built, findings, notKept: [] };
    const hasError = findings.some(({ severity }) => severity === "error");
    const warnings = hasError ? [] : built.dropped.map(asWarning);
    return { ...built, written, findings: [...findings, ...warnings] };
  }

  #compare(declaration: Declaration, read: Trace): SideComparison & Pick<ImportedRecord, "written"> {
    const members: Members = {
      typeAt: (path) =>
        path.reduce<CSharpType | undefined>(
          (whole, name) => this.types.ofPart(whole, name),
          typeOfDeclaration(declaration),
        ),
      namesOf: (type) => this.namesOf(type),
    };
    const valuesOf = ({ path }: Origin): bigint[] | undefined => {
      const names = this.namesOf(members.typeAt(path));
      return names && "enum" in names ? entriesOf(names).map(([, value]) => value) : undefined;
    };
    const result = attempt(() => {
      const versions = constructedVersions(declaration, this);
      const writtenAsLoaded = followSerialize(declaration, this);
      const written = versions.length > 0 ? followSerialize(declaration, this, versions) : writtenAsLoaded;
      const comparison = compareSides({ written, writtenAsLoaded, read, valuesOf });
      const hasError = comparison.findings.some(({ severity }) => severity === "error");
      const lost = hasError ? [] : lostValues(written, read, members);
      // Most of a system's fields are no data.
      const isSystem = this.types.isSystem(declaration);
      const unsaved = isSystem ? [] : unsavedFields(declaration, writtenAsLoaded, read).map(asWarning);
      return {
        ...comparison,
        written,
        findings: [...comparison.findings, ...lost, ...unsaved],
      };
    });
    if (!(result instanceof PathpackError)) return result;
    const { file, line, within, reason } = problemOf(result, read.place);
    const message = `Serialize was not compared with Deserialize: ${reason}`;
    return {
      findings: [{ rule: "not-compared", severity: "warning", message, file, line, ...(within && { within }) }],
    };
  }
}
