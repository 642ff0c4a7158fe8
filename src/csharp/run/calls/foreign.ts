// A call to code that is not followed. It may change what it is handed, but must not get the reader or writer.

import { modifiersOf, type Node } from "../../source/syntax.js";
import { isReference, primitiveOf } from "../../source/types.js";
import { assuming } from "../../symbolic/guards.js";
import { computedFrom, holdsStream, objectOf } from "../../symbolic/values.js";
import type { Frame } from "../frame.js";
import type { Operand } from "../operand.js";
import { noteAdded, noteHandedOn } from "../uses.js";
import { assign, forget, load } from "../variables.js";
import type { Call } from "./invoke.js";
import { resultTypeOf } from "./library.js";

export interface Site {
  readonly node: Node;
  readonly method: string;
  /** What stands before the dot. */
  readonly target?: Operand;
  readonly call: Call;
}

const ADDERS = ["Add", "AddNoResize", "TryAdd", "Enqueue", "Push"];
/** Methods of .NET that leave what they are called on as it is. */
const ONLY_LOOKS = /^(To[A-Z]\w*|Equals|CompareTo|GetHashCode|GetType|Contains\w*|IndexOf|TryGetValue)$/;

export function foreignCall({ node, method, target, call }: Site, frame: Frame): Operand {
  const delegate = target ? undefined : frame.locals.get(method);
  const inputs = [...call.arguments, ...(target ? [target] : []), ...(delegate ? [load(delegate)] : [])];
  if (inputs.some(({ value }) => holdsStream(value))) {
    const stream = frame.run.verb === "Read" ? "reader" : "writer";
    throw frame.cannotFollow(node, `the ${stream} goes to ${method}, whose code is not in the source`);
  }
  const result = computedFrom(...inputs.map(({ value }) => assuming(value, frame.run.live)));
  for (const argument of call.arguments) {
    if (argument.passing) assign(argument, { value: result }, node, frame);
    else noteHandedOn(argument.value, frame.run.transfers);
  }
  const [first, second] = call.arguments;
  if (target?.location && first && ADDERS.includes(method)) {
    addElement(target, first, second, node, frame);
  } else if (target?.location && first && /^Resize(Uninitialized)?$/.test(method)) {
    assign(frame.part(target, "Length"), first, node, frame);
  } else if (frame.run.verb === "Read" && !ONLY_LOOKS.test(method)) {
    const changed = call.arguments.filter(({ type, passing }) => isReference(type) && !passing);
    if (target && !primitiveOf(target.type)) changed.push(target);
    // A lambda may assign to all that it sees.
    if (delegate) changed.push(...[...frame.locals.values()].map(load).filter(({ value }) => !holdsStream(value)));
    for (const operand of changed) forget(operand, frame);
  }
  // One of its own methods that is not at hand may set any member.
  const { self, owner } = frame;
  const isOwn = target ? target.location?.cell === self?.location?.cell && target.type?.declaration === owner : true;
  const mayBeOwn = delegate || owner.members.has(method) || modifiersOf(owner.parts[0].node).includes("partial");
  if (self && isOwn && mayBeOwn) forget(self, frame);
  return { value: result, type: resultTypeOf(method, target, call.arguments) };
}

/** With a `value`, the collection is a dictionary and `item` is the key. */
export function addElement(
  collection: Operand,
  item: Operand,
  value: Operand | undefined,
  node: Node,
  frame: Frame,
): void {
  noteAdded(item.value, frame.run.live, frame.run.transfers);
  const element = frame.part(collection, "[]");
  assign(
    element,
    value
      ? {
          value: objectOf([
            ["Key", item.value],
            ["Value", value.value],
          ]),
        }
      : item,
    node,
    frame,
  );
  assign(frame.part(collection, "Length"), { value: computedFrom() }, node, frame);
}
