// Puts the blocks of a method in an order in which each comes after all that lead to it, with each loop as one piece.

import { PathpackError } from "../../base/errors.js";
import { damaged } from "../../dotnet/cursor.js";
import type { Instruction, OffsetRange, TryClause } from "../../dotnet/instructions.js";

interface Piece {
  /** Where it is entered. */
  readonly offset: number;
}

/** Instructions that are entered only at the first, and left only at the last. */
export interface CodeBlock extends Piece {
  readonly kind: "block";
  readonly instructions: readonly Instruction[];
  /** The offset after its last instruction. */
  readonly next: number;
  readonly successors: readonly number[];
}

/** A `catch` or a `finally` comes after all the blocks that it guards. Its own code has a plan of its own. */
export interface HandlerPiece extends Piece {
  readonly kind: "handler";
  readonly clause: TryClause;
  readonly successors: readonly number[];
}

export interface LoopPiece extends Piece {
  readonly kind: "loop";
  readonly pieces: readonly FlowPiece[];
  /** The block that decides whether there is another pass, and where it leads if so. */
  readonly test?: { readonly block: CodeBlock; readonly stays: number };
  /** Where code goes on after the last pass. */
  readonly exit?: number;
}

export type FlowPiece = CodeBlock | HandlerPiece | LoopPiece;
type Vertex = CodeBlock | HandlerPiece;

const MAX_BLOCKS = 5000;
const MAX_LOOPS = 200;
const ENDS_FLOW = ["ret", "throw", "rethrow", "endfinally", "endfilter", "jmp"];

export function isInRange({ start, end }: OffsetRange, offset: number): boolean {
  return offset >= start && offset < end;
}

export class Flow {
  /** The blocks from which every path throws. */
  readonly doomed = new Set<number>();
  readonly #blocks = new Map<number, CodeBlock>();
  readonly #plans = new Map<OffsetRange | undefined, readonly FlowPiece[]>();

  constructor(
    instructions: readonly Instruction[],
    readonly clauses: readonly TryClause[],
  ) {
    const starts = new Set([0, ...clauses.flatMap(({ guarded, handler }) => [guarded.start, handler.start])]);
    for (const [index, { name, targets }] of instructions.entries()) {
      for (const target of targets ?? []) starts.add(target);
      if ((targets || ENDS_FLOW.includes(name)) && index + 1 < instructions.length)
        starts.add(instructions[index + 1].offset);
    }
    if (starts.size + clauses.length > MAX_BLOCKS)
      throw new PathpackError("limit", "a method has too many branches to follow");
    let first = 0;
    for (const [index, { name, targets = [] }] of instructions.entries()) {
      const next = instructions[index + 1]?.offset ?? Number.POSITIVE_INFINITY;
      if (index + 1 < instructions.length && !starts.has(next)) continue;
      const runsOn = name !== "br" && name !== "leave" && !ENDS_FLOW.includes(name);
      const { offset } = instructions[first];
      const successors = [...new Set(runsOn ? [...targets, next] : targets)];
      this.#blocks.set(offset, {
        kind: "block",
        offset,
        instructions: instructions.slice(first, index + 1),
        next,
        successors,
      });
      first = index + 1;
    }
    const leadsTo = [...starts, ...[...this.#blocks.values()].flatMap(({ successors }) => successors)];
    if (leadsTo.some((offset) => !this.#blocks.has(offset))) throw damaged("a method jumps to no instruction");
    for (const { offset, instructions: own, successors } of [...this.#blocks.values()].reverse()) {
      const isThrow = own[own.length - 1].name.endsWith("throw");
      if (isThrow || (successors.length > 0 && successors.every((next) => this.doomed.has(next))))
        this.doomed.add(offset);
    }
  }

  /** For the method itself, or for one of its handlers. */
  planOf(handler?: OffsetRange): readonly FlowPiece[] {
    const plan = this.#plans.get(handler) ?? this.#plan(handler ?? { start: 0, end: Number.POSITIVE_INFINITY });
    this.#plans.set(handler, plan);
    return plan;
  }

  #plan(range: OffsetRange): FlowPiece[] {
    const handled = this.clauses.filter(({ kind, guarded }) => kind !== "fault" && isInRange(range, guarded.start));
    const vertices = new Map<number, Vertex>(this.#blocks);
    for (const clause of handled) {
      // After a `finally`, the code that it guards goes on to where it was leaving for.
      const left = clause.kind === "catch" ? clause.handler : clause.guarded;
      const own = [...this.#blocks.values()].filter(({ offset }) => isInRange(left, offset));
      const successors = own.flatMap((block) => block.successors).filter((next) => !isInRange(left, next));
      vertices.set(clause.handler.start, { kind: "handler", offset: clause.handler.start, clause, successors });
    }
    const graph = new Graph(range.start, vertices, this.doomed, ({ offset, successors }) => [
      ...successors.filter((next) => isInRange(range, next)),
      ...handled.filter(({ guarded }) => isInRange(guarded, offset)).map(({ handler }) => handler.start),
    ]);
    return graph.arranged(new Set(graph.edges.keys()), range.start, false);
  }
}

class Graph {
  /** Of all that can be reached. */
  readonly edges = new Map<number, readonly number[]>();
  /** The members of each loop, by the offset at which it is entered. The largest come first. */
  readonly #loops: [header: number, members: Set<number>][];

  constructor(
    entry: number,
    readonly vertices: ReadonlyMap<number, Vertex>,
    readonly doomed: ReadonlySet<number>,
    edgesOf: (vertex: Vertex) => number[],
  ) {
    const sources = new Map<number, number[]>([[entry, []]]);
    const latches = new Map<number, number[]>();
    const path = new Set<number>();
    const pending: [offset: number, left: number[]][] = [];
    const enter = (offset: number): void => {
      const edges = edgesOf(this.#vertex(offset));
      this.edges.set(offset, edges);
      path.add(offset);
      pending.push([offset, [...edges]]);
    };
    enter(entry);
    for (let top = pending.at(-1); top; top = pending.at(-1)) {
      const [offset, left] = top;
      const next = left.pop();
      if (next === undefined) {
        path.delete(offset);
        pending.pop();
        continue;
      }
      if (!sources.get(next)?.push(offset)) sources.set(next, [offset]);
      if (path.has(next)) latches.set(next, [...(latches.get(next) ?? []), offset]);
      else if (!this.edges.has(next)) enter(next);
    }
    if (latches.size > MAX_LOOPS) throw new PathpackError("limit", "a method has too many loops to follow");
    this.#loops = [...latches].map(([header, ends]) => {
      const members = new Set(ends.filter((end) => end !== header));
      for (const member of members)
        for (const source of sources.get(member) ?? []) if (source !== header) members.add(source);
      if (members.has(entry))
        throw new PathpackError("unsupported", "a jump into the middle of a loop is not followed");
      members.add(header);
      // A `throw` in its body belongs to a loop, although it leads to no further pass.
      for (const offset of [...doomed].reverse()) {
        if (offset !== entry && sources.get(offset)?.every((source) => members.has(source))) members.add(offset);
      }
      return [header, members];
    });
    this.#loops.sort(([, a], [, b]) => b.size - a.size);
  }

  /** Where several pieces could come next, the one that stands first does, as in the source. */
  arranged(members: ReadonlySet<number>, entry: number, isLoop: boolean): FlowPiece[] {
    const headers = new Map<number, number>();
    const loops = new Map<number, Set<number>>();
    for (const [header, inner] of this.#loops) {
      if (!members.has(header) || headers.has(header) || (isLoop && header === entry)) continue;
      loops.set(header, inner);
      for (const member of inner) headers.set(member, header);
    }
    const pieceOf = (offset: number): number => headers.get(offset) ?? offset;
    const edgesFrom = (piece: number): number[] =>
      [...(loops.get(piece) ?? [piece])]
        .flatMap((member) => this.edges.get(member) ?? [])
        .filter((next) => members.has(next) && next !== entry && pieceOf(next) !== piece)
        .map(pieceOf);
    const waiting = new Map<number, number>();
    for (const next of [...new Set([...members].map(pieceOf))].flatMap(edgesFrom))
      waiting.set(next, (waiting.get(next) ?? 0) + 1);
    const pieces: FlowPiece[] = [];
    const ready = [entry];
    for (let piece = ready.pop(); piece !== undefined; piece = ready.sort((a, b) => b - a).pop()) {
      const inner = loops.get(piece);
      pieces.push(inner ? this.#loop(piece, inner) : this.#vertex(piece));
      for (const next of edgesFrom(piece)) {
        waiting.set(next, (waiting.get(next) ?? 0) - 1);
        if (waiting.get(next) === 0) ready.push(next);
      }
    }
    if ([...waiting.values()].some((count) => count > 0)) {
      throw new PathpackError("unsupported", "a jump into the middle of a loop is not followed");
    }
    return pieces;
  }

  #loop(header: number, members: ReadonlySet<number>): LoopPiece {
    const pieces = this.arranged(members, header, true);
    const exitsOf = ({ successors }: Vertex): number[] => successors.filter((next) => !members.has(next));
    const all = [...members].sort((a, b) => a - b).map((offset) => this.#vertex(offset));
    // A compiler puts the test of `for` and `while` below the body, and enters the loop there.
    const candidates = all[0].offset < header ? all.filter(({ offset }) => offset >= header) : [all[0]];
    const block = candidates.findLast((vertex) => vertex.successors.length === 2 && exitsOf(vertex).length === 1);
    const stays = block?.successors.find((next) => members.has(next));
    if (block?.kind !== "block" || stays === undefined || !pieces.includes(block)) {
      return { kind: "loop", offset: header, pieces, exit: all.flatMap(exitsOf).at(-1) };
    }
    return { kind: "loop", offset: header, pieces, test: { block, stays }, exit: exitsOf(block)[0] };
  }

  #vertex(offset: number): Vertex {
    return this.vertices.get(offset) as Vertex;
  }
}
