// What the core asks of assemblies.

import { attempt, PathpackError, withDetails } from "../../base/errors.js";
import { engineConstant } from "../run/engine.js";
import type { Cell, Operand } from "../run/operand.js";
import { type FrontEnd, type Method, Run } from "../run/run.js";
import { load } from "../run/variables.js";
import { leavesOf } from "../symbolic/decision.js";
import { computedFrom, DEFAULT, objectOf, partOf, type Symbolic } from "../symbolic/values.js";
import { type Declaration, isReference } from "../types/types.js";
import type { CompiledCode, Invocation } from "./activation.js";
import { STREAM_TYPE } from "./calls.js";
import { type CompiledTypes, keywordType } from "./compiled-types.js";
import { type CompiledDeclaration, type CompiledMethod, type CompiledType, inAssembly } from "./declarations.js";
import { type Called, declaredMethod, implementation } from "./dispatch.js";
import { Flow } from "./flow.js";
import type { StackValue } from "./stack-value.js";
import { followMethod, type MethodBody } from "./walk.js";

const ENTITIES = "Colossal.Serialization.Entities";
/** A helper that has nothing to do with the stream is followed only up to this many calls, fields and branches. */
const SHORT_HELPER = 40;
const WEIGHTY = /^(call|newobj|(ld|st)s?fld|switch|b(?!r$|ox$))/;

function interfaceMethod(name: string): Called {
  const isStride = name === "GetStride";
  const owner = keywordType(`${ENTITIES}.${isStride ? "IStrideSerializable" : "ISerializable"}`);
  return { owner, name, key: isStride ? `0 System.Int32(${ENTITIES}.Context)` : "1 void(!!0)" };
}

export class CompiledFrontEnd implements FrontEnd, CompiledCode {
  readonly #bodies = new Map<CompiledMethod, MethodBody & { readonly weight: number }>();
  /** The static fields of each type, as its static constructor leaves them. */
  readonly #statics = new Map<CompiledDeclaration, { cell: Cell; run?: Run }>();
  readonly #settings = new Map<string, Symbolic>();

  constructor(readonly types: CompiledTypes) {}

  methodOf(declaration: Declaration, name: string): Method {
    const method = implementation(inAssembly(declaration), interfaceMethod(name), this.types);
    if (!method?.hasCode)
      throw new PathpackError("not-found", `${this.types.origin} have no ${name} for it`, declaration.place);
    return {
      place: method.owner.placeOf(method),
      isOverridable: method.owner.kind !== "struct" && method.isVirtual && !method.isSealed,
      invoke: (self, argument, run) =>
        this.invoke({ method, self, arguments: [argument], typeArguments: [STREAM_TYPE] }, run) ?? {
          value: computedFrom(),
        },
    };
  }

  construct(self: Operand, run: Run): void {
    const declaration = self.type?.declaration && inAssembly(self.type.declaration);
    const owner = { ...keywordType(""), declaration };
    const method = declaredMethod({ owner, name: ".ctor", key: "0 void()" }, this.types);
    if (method?.hasCode) this.invoke({ method, self, arguments: [], typeArguments: [] }, run);
  }

  enumMembersOf(declaration: Declaration): [string, bigint][] {
    return inAssembly(declaration).enumMembers;
  }

  formerNamesOf(declaration: Declaration): string[] {
    const { metadata, token } = inAssembly(declaration);
    return metadata.attributesOf(token, "FormerlySerializedAs").flatMap((name) => name ?? []);
  }

  invoke(invocation: Invocation, run: Run): StackValue | undefined {
    return followMethod(invocation, this.#bodyOf(invocation.method), run, this);
  }

  isShort(method: CompiledMethod): boolean {
    const body = attempt(() => this.#bodyOf(method));
    return !(body instanceof PathpackError) && body.weight <= SHORT_HELPER;
  }

  staticField(owner: CompiledType, name: string, type: CompiledType, run: Run): Operand {
    const { declaration } = owner;
    const making = declaration && this.#statics.get(declaration);
    if (making?.run === run) return load({ location: { cell: making.cell, path: [name] }, type });
    const fixed = declaration && this.fixedValue(declaration, name, type, run);
    const known =
      fixed ?? (!declaration || owner.fullName === "Game.Version" ? engineConstant(owner, name)?.value : undefined);
    if (known) return { value: known, type };
    // Whatever a setting holds, `Serialize` and `Deserialize` see the same.
    const key = `${owner.fullName}.${name}`;
    const value = this.#settings.get(key) ?? computedFrom();
    this.#settings.set(key, value);
    return { value, type };
  }

  /** Undefined unless the static constructor gives the field a value that stays. */
  fixedValue(owner: CompiledDeclaration, name: string, type: CompiledType, run: Run): Symbolic | undefined {
    // A list or an object that is `readonly` can still be changed.
    const isMutable = type.name !== "[]" && (isReference(type) || Boolean(type.typeArguments?.length));
    if (isMutable || !owner.allFields.find((field) => field.name === name)?.isReadonly) return undefined;
    const { cell, run: unfinished } = this.#statics.get(owner) ?? this.#makeStatics(owner, run);
    const [all] = cell.value && !unfinished ? leavesOf(cell.value) : [];
    const value = all?.kind === "object" ? all.parts.get(name) : undefined;
    return value && type.name === "[]" ? objectOf([["Length", partOf(value, "Length")]], computedFrom()) : value;
  }

  #makeStatics(owner: CompiledDeclaration, caller: Run): { cell: Cell; run?: Run } {
    const run = new Run(caller.interpreter, {});
    run.depth = caller.depth;
    const cell: Cell = { value: DEFAULT };
    this.#statics.set(owner, { cell, run });
    const method = owner.methods.find(({ name, hasCode }) => name === ".cctor" && hasCode);
    const failure = method && attempt(() => void this.invoke({ method, arguments: [], typeArguments: [] }, run));
    const made = { cell: failure ? {} : cell };
    this.#statics.set(owner, made);
    return made;
  }

  #bodyOf(method: CompiledMethod): MethodBody & { readonly weight: number } {
    const known = this.#bodies.get(method);
    if (known) return known;
    try {
      const { instructions, clauses, locals } = method.owner.metadata.codeOf(method.token);
      const changing = instructions.filter(({ name }) => name === "starg" || name === "ldarga");
      const body = {
        flow: new Flow(instructions, clauses),
        locals,
        changedArguments: new Set(changing.map(({ operand }) => operand)),
        weight: instructions.reduce(
          (sum, { name, targets }) => sum + (WEIGHTY.test(name) ? (targets?.length ?? 1) : 0),
          0,
        ),
      };
      this.#bodies.set(method, body);
      return body;
    } catch (error) {
      throw withDetails(error, method.owner.placeOf(method));
    }
  }
}
