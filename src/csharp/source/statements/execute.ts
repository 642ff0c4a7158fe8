import { share } from "../../run/variables.js";
import { opaqueGuard } from "../../symbolic/compare.js";
import { NEVER, or, without } from "../../symbolic/guards.js";
import { constantOf } from "../../symbolic/values.js";
import { conditionOf } from "../expressions/operators.js";
import { caseLabel, executeSwitch } from "../expressions/patterns.js";
import type { Frame } from "../frame.js";
import { childrenOf, initializerOf, lastToken, modifiersOf, type Node, nameOf, required } from "../syntax.js";
import { executeLoop } from "./loops.js";

type Handler = (node: Node, frame: Frame) => void;

const scoped =
  (handler: Handler): Handler =>
  (node, frame) => {
    const outer = frame.locals;
    frame.locals = new Map(outer);
    handler(node, frame);
    frame.locals = outer;
  };
const loop = scoped(executeLoop);
const sequence = scoped(executeChildren);
const nothing: Handler = () => undefined;

const HANDLERS: Readonly<Record<string, Handler>> = {
  expression_statement: (node, frame) => frame.evaluate(node.children[0]),
  local_declaration_statement: (node, frame) => frame.execute(lastToken(node)),
  variable_declaration: declareVariables,
  if_statement: executeIf,
  switch_statement: scoped(executeSwitch),
  for_statement: loop,
  foreach_statement: loop,
  while_statement: loop,
  do_statement: loop,
  block: sequence,
  using_statement: sequence,
  checked_statement: sequence,
  unsafe_statement: sequence,
  lock_statement: sequence,
  try_statement: executeTry,
  return_statement: (node, frame) => {
    const result = node.children.length > 2 ? frame.evaluate(lastToken(node)) : undefined;
    frame.returns.push([frame.run.leave(), result]);
  },
  break_statement: (_, frame) => {
    frame.breaks = or(frame.breaks, frame.run.leave());
  },
  continue_statement: (_, frame) => {
    frame.continues = or(frame.continues, frame.run.leave());
  },
  throw_statement: (_, frame) => frame.run.refuse(),
  goto_statement: executeGoto,
  empty_statement: nothing,
  local_function_statement: nothing,
};

export function execute(node: Node, frame: Frame): void {
  const { type } = node;
  if (Object.hasOwn(HANDLERS, type)) HANDLERS[type](node, frame);
  else if (!type.endsWith("_statement")) frame.evaluate(node);
  else throw frame.cannotFollow(node, `this ${type.replaceAll("_", " ")} is not followed`);
}

function executeChildren(node: Node, frame: Frame): void {
  const statements = childrenOf(node);
  for (const statement of statements) {
    if (statement.type === "local_function_statement") frame.localFunctions.set(nameOf(statement), statement);
  }
  for (let statement of statements) {
    for (; statement.type === "labeled_statement"; statement = lastToken(statement)) {
      const label = statement.children[0].text;
      frame.run.live = or(frame.run.live, frame.jumps.get(label) ?? NEVER);
      frame.jumps.delete(label);
    }
    frame.execute(statement);
  }
}

/** Decompilers jump forward where branches share an ending. */
function executeGoto(node: Node, frame: Frame): void {
  const isCase = node.children.some(({ type }) => type === "case" || type === "default");
  const label = isCase ? caseLabel(lastToken(node)) : lastToken(node).text;
  const isLabel = (other: Node): boolean => other.type === "labeled_statement" && other.children[0].text === label;
  let block = node.children.length === 3 ? node.parent : null;
  while (block && !block.children.some(isLabel)) block = block.parent;
  const isBehind = block?.children.some((other) => isLabel(other) && other.startIndex < node.startIndex);
  if (!isCase && (block?.type !== "block" || isBehind)) {
    throw frame.cannotFollow(node, "only a goto that jumps forward to a label is followed");
  }
  frame.jumps.set(label, or(frame.jumps.get(label) ?? NEVER, frame.run.leave()));
}

function declareVariables(node: Node, frame: Frame): void {
  const declared = frame.typeOf(node.childForFieldName("type"));
  for (const declarator of childrenOf(node).filter((child) => child.type === "variable_declarator")) {
    const initializer = initializerOf(declarator);
    const given = initializer && frame.evaluate(initializer, declared);
    const type = declared ?? given?.type;
    if (initializer?.type === "ref_expression" && given?.location) {
      frame.locals.set(nameOf(declarator), { location: given.location, type, declaredWhen: frame.run.live });
      continue;
    }
    const { location } = frame.declare(nameOf(declarator), type, given?.value);
    if (given && node.parent && modifiersOf(node.parent).includes("const"))
      frame.locals.set(nameOf(declarator), { location, type, literal: constantOf(given.value) });
    if (given) share(location, given, frame.run);
  }
}

function executeIf(node: Node, frame: Frame): void {
  const alternative = node.childForFieldName("alternative");
  frame.run.branch(
    conditionOf(required(node, "condition"), frame),
    () => frame.execute(required(node, "consequence")),
    () => alternative && frame.execute(alternative),
  );
}

function executeTry(node: Node, frame: Frame): void {
  const { run } = frame;
  const { live, throws } = run;
  const [body, ...clauses] = childrenOf(node);
  const handlers = clauses.filter(({ type }) => type === "catch_clause");
  // A layout describes the records that read without an exception, so a handler counts only if it uses the stream.
  for (const handler of handlers) {
    const [count, returns, self] = [run.transfers.length, frame.returns.length, run.self.value];
    run.branch(opaqueGuard(), () => frame.execute(required(handler, "body")));
    if (run.transfers.length > count) throw frame.cannotFollow(handler, "what is stored depends on an exception");
    [run.live, frame.returns.length, run.self.value] = [live, returns, self];
  }
  frame.execute(body);
  if (handlers.some((handler) => handler.descendantsOfType("throw_statement").length === 0)) {
    run.live = or(run.live, without(run.throws, throws));
    run.throws = throws;
  }
  // `finally` also runs on the paths that have returned.
  const last = clauses.find(({ type }) => type === "finally_clause");
  const after = run.live;
  run.live = without(live, run.throws);
  if (last) frame.execute(lastToken(last));
  run.live = after;
}
