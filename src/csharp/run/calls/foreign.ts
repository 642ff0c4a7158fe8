// A call to code that is not followed. It may change what it is handed, but must not get the reader or writer.

import { modifiersOf, type Node } from "../../source/syntax.js";
import { assuming } from "../../symbolic/guards.js";
import { computedFrom, holdsStream, objectOf } from "../../symbolic/values.js";
import type { Frame } from "../frame.js";
import type { Operand } from "../operand.js";
import { assign, reload } from "../variables.js";
import type { Call } from "./invoke.js";
import type { Argument } from "./overloads.js";

export interface Site {
  readonly node: Node;
  readonly method: string;
  /** What stands before the dot. */
  readonly target?: Operand;
  readonly call: Call;
}

const ADDERS = ["Add", "AddNoResize", "TryAdd", "Enqueue", "Push"];

export function foreignCall({ node, method, target, call }: Site, frame: Frame): Operand {
  const inputs: readonly Argument[] = target ? [...call.arguments, target] : call.arguments;
  if (inputs.some(({ value }) => holdsStream(value))) {
    const stream = frame.run.verb === "Read" ? "reader" : "writer";
    throw frame.cannotFollow(node, `the ${stream} goes to ${method}, whose code is not in the source`);
  }
  const result = computedFrom(...inputs.map(({ value }) => assuming(value, frame.run.live)));
  for (const argument of call.arguments) if (argument.passing) assign(argument, { value: result }, node, frame);
  // One of its own methods that is not at hand may set any member.
  const { self, owner } = frame;
  const isOwn = target ? target.location?.cell === self?.location?.cell && target.type?.declaration === owner : true;
  if (self && isOwn && (owner.members.has(method) || modifiersOf(owner.parts[0].node).includes("partial"))) {
    assign(self, { value: computedFrom(reload(self).value) }, node, frame);
  }
  const last = call.arguments.at(-1);
  if (target?.location && last && ADDERS.includes(method)) {
    const [key, value] = call.arguments;
    const element = value
      ? {
          value: objectOf([
            ["Key", key.value],
            ["Value", value.value],
          ]),
        }
      : key;
    assign(frame.part(target, "[]"), element, node, frame);
    assign(frame.part(target, "Length"), { value: computedFrom() }, node, frame);
  } else if (target?.location && /^Resize(Uninitialized)?$/.test(method) && last) {
    assign(frame.part(target, "Length"), call.arguments[0], node, frame);
  }
  return { value: result, type: method === "ToString" ? { name: "string" } : undefined };
}
