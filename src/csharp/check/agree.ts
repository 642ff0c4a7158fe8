// Whether a `Read` is the one that a `Write` was meant for.

import { bitWidthOf, isInteger } from "../../layout/scalars.js";
import { memberOf } from "../fields/slots.js";
import { constantOf } from "../symbolic/values.js";
import { isEnum, primitiveOf } from "../types/types.js";
import { type Item, isSameMember } from "./items.js";

/** The other items of the same record. */
export interface Others {
  readonly writes: readonly Item[];
  readonly reads: readonly Item[];
}

export function agree(write: Item, read: Item, others: () => Others): boolean {
  if (read.isPassedOver && write.byte !== undefined) return true;
  if (write.type !== undefined && write.byte !== read.byte) return false;
  if (write.type === undefined ? read.body : write.type !== read.type && !isHarmlessSign(write, read)) return false;
  if (isSameMember(write, read) || (!write.member && !read.member)) return true;
  // Equal types can hide a slip, which then shows in a member that has its counterpart elsewhere.
  const { writes, reads } = others();
  const isReadElsewhere = reads.some((other) => isSameMember(write, other));
  const isWrittenElsewhere = writes.some((other) => isSameMember(other, read));
  if (write.isComputed || read.isComputed) return !isReadElsewhere || !isWrittenElsewhere;
  if (!write.member) {
    const isConstant = write.step.kind === "transfer" && constantOf(write.step.value) !== undefined;
    return !isConstant || !isWrittenElsewhere || reads.some((other) => isSameMember(read, other));
  }
  if (!read.member) return !isReadElsewhere || writes.some((other) => isSameMember(write, other));
  return !isReadElsewhere && !isWrittenElsewhere;
}

/** Whether one side takes apart what the other moves whole, so that only running them would tell if they agree. */
export function isSpeltOut(write: Item, read: Item): boolean {
  if (write.type === "block") return read.type === "i32" && !read.member;
  const isWhole = ({ step, type }: Item): boolean =>
    step.kind === "transfer" && typeof step.type === "object" && type === step.type.name;
  return isWhole(write) !== isWhole(read) && write.member?.length !== read.member?.length && isSameMember(write, read);
}

function isHarmlessSign(write: Item, read: Item): boolean {
  if (!isInteger(write.type) || !isInteger(read.type) || bitWidthOf(write.type) !== bitWidthOf(read.type)) return false;
  const use = read.step.kind === "transfer" && read.path.length === 0 ? memberOf(read.step) : undefined;
  return use
    ? isEnum(use.type) || primitiveOf(use.type) === write.type
    : !write.member || write.member.at(-1) === "Length";
}
