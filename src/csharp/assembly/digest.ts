// Where a type has no layout, `diff` can still tell whether the code that saves it has changed.

import type { Instruction } from "../../dotnet/instructions.js";
import type { TypeSignature } from "../../dotnet/signatures.js";
import { tableOf } from "../../dotnet/tables.js";
import { digestOfText } from "../imported.js";
import type { CompiledTypes } from "./compiled-types.js";
import type { CompiledDeclaration, CompiledMethod } from "./declarations.js";
import { declaredMethod, signatureKey } from "./dispatch.js";

const SAVING = /(^|\.)((De)?[Ss]erialize|GetStride|Execute)$/;
const MAX_METHODS = 1000;

/** A hash of the methods that save it and of those that they call. Tokens change with every build, so names stand for them. */
export function codeDigestOf(declaration: CompiledDeclaration, types: CompiledTypes): string {
  const savingMethodsOf = (type: CompiledDeclaration): CompiledMethod[] =>
    type.typeArguments.length > 0 && type !== declaration
      ? savingMethodsOf(types.declared(type.home, type.token))
      : types.classesOf(type).flatMap(({ methods }) => methods.filter(({ name }) => SAVING.test(name)));
  const methods = new Set(savingMethodsOf(declaration));
  const lines: string[] = [];
  for (const { owner, token, hasCode } of methods) {
    const { metadata } = owner;
    const nameOf = (type: TypeSignature): string => types.of(type, owner).fullName;
    const operandOf = ({ name, operand, long, targets }: Instruction): unknown => {
      if (/^(call|callvirt|newobj|ld(virt)?ftn)$/.test(name)) {
        const method = metadata.methodAt(operand);
        const type = types.of(method.owner, owner);
        const key = signatureKey(method, { metadata, typeArguments: type.typeArguments }, types);
        const handed = method.typeArguments.flatMap((argument) => types.of(argument, owner).declaration ?? []);
        const reached = [
          declaredMethod({ owner: type, name: method.name, key }, types) ?? [],
          ...handed.map(savingMethodsOf),
        ].flat();
        for (const next of reached) if (methods.size < MAX_METHODS) methods.add(next);
        return [type.fullName, method.name, key, method.typeArguments.map(nameOf)];
      }
      if (/flda?$/.test(name)) return [metadata.fieldAt(operand).name, nameOf(metadata.fieldAt(operand).type)];
      if (name === "ldstr") return metadata.stringAt(operand);
      if (/^(ldc|(ld|st)(arg|loc))/.test(name)) return long ?? operand;
      return targets ?? (tableOf(operand)?.startsWith("Type") ? nameOf(metadata.typeAt(operand)) : "");
    };
    if (hasCode)
      lines.push(
        metadata
          .codeOf(token)
          .instructions.map((instruction) => `${instruction.name} ${operandOf(instruction)}`)
          .join(),
      );
  }
  return digestOfText(lines.join("\n"));
}
