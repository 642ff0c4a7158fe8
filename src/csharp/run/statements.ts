import { childrenOf, initializerOf, lastToken, type Node, nameOf, required } from "../source/syntax.js";
import { opaqueGuard } from "../symbolic/compare.js";
import { variablesOf } from "../symbolic/decision.js";
import { or } from "../symbolic/guards.js";
import type { Frame } from "./frame.js";
import { executeLoop } from "./loops.js";
import { conditionOf } from "./operators.js";
import { executeSwitch } from "./patterns.js";

export function execute(node: Node, frame: Frame): void {
  const { run } = frame;
  const { type } = node;
  switch (type) {
    case "expression_statement":
      frame.evaluate(node.children[0]);
      return;
    case "local_declaration_statement":
      return frame.execute(lastToken(node));
    case "variable_declaration":
      return declareVariables(node, frame);
    case "if_statement":
      return executeIf(node, frame);
    case "switch_statement":
      return inScope(frame, () => executeSwitch(node, frame));
    case "for_statement":
    case "foreach_statement":
    case "while_statement":
    case "do_statement":
      return inScope(frame, () => executeLoop(node, frame));
    case "block":
    case "using_statement":
    case "checked_statement":
    case "unsafe_statement":
    case "lock_statement":
    case "finally_clause":
    case "try_statement":
      return inScope(frame, () => executeAll(childrenOf(node), frame));
    case "catch_clause":
      return executeCatch(node, frame);
    case "return_statement": {
      const result = node.children.length > 2 ? frame.evaluate(lastToken(node)) : undefined;
      frame.returns.push([run.leave(), result]);
      return;
    }
    case "break_statement":
      frame.breaks = or(frame.breaks, run.leave());
      return;
    case "continue_statement":
      frame.continues = or(frame.continues, run.leave());
      return;
    case "throw_statement":
      // A check that is not followed is taken to pass, so that the fields after it do not hang on it.
      if (!variablesOf(run.live).some(({ kind }) => kind === "opaque")) run.throws = or(run.throws, run.leave());
      return;
    case "empty_statement":
    case "local_function_statement":
      return;
  }
  if (type.endsWith("_statement")) throw frame.cannotFollow(node, `this ${type.replaceAll("_", " ")} is not followed`);
  frame.evaluate(node);
}

function executeAll(statements: readonly Node[], frame: Frame): void {
  for (const statement of statements) {
    if (statement.type === "local_function_statement") frame.localFunctions.set(nameOf(statement), statement);
  }
  for (const statement of statements) frame.execute(statement);
}

function inScope(frame: Frame, action: () => void): void {
  const outer = frame.locals;
  frame.locals = new Map(outer);
  action();
  frame.locals = outer;
}

function declareVariables(node: Node, frame: Frame): void {
  const declared = frame.typeOf(node.childForFieldName("type"));
  for (const declarator of childrenOf(node).filter((child) => child.type === "variable_declarator")) {
    const initializer = initializerOf(declarator);
    const given = initializer && frame.evaluate(initializer, declared);
    const type = declared ?? given?.type;
    if (initializer?.type === "ref_expression" && given?.location) {
      frame.locals.set(nameOf(declarator), { location: given.location, type });
    } else frame.declare(nameOf(declarator), type, given?.value);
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

/** A layout describes the records that read without an exception, so a handler counts only if it uses the stream. */
function executeCatch(node: Node, frame: Frame): void {
  const { run } = frame;
  const { live, transfers } = run;
  const [count, returns, self] = [transfers.length, frame.returns.length, run.self.value];
  run.branch(opaqueGuard(), () => frame.execute(required(node, "body")));
  if (transfers.length > count) throw frame.cannotFollow(node, "what is stored depends on an exception");
  [run.live, frame.returns.length, run.self.value] = [live, returns, self];
}
