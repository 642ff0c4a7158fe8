// The body of a method: its instructions (ECMA-335, III) and its try blocks (II.25.4).

import { type Cursor, damaged } from "./cursor.js";
import type { Token } from "./tables.js";

export interface Instruction {
  /** From the start of the method's code. */
  readonly offset: number;
  /** Short forms have the name of the long one: `ldarg.0` is `ldarg` with the operand 0, and `br.s` is `br`. */
  readonly name: string;
  /** A token, the number of a variable, or a constant. */
  readonly operand: number;
  /** For `ldc.i8`. */
  readonly long?: bigint;
  /** The offsets that it can jump to. */
  readonly targets?: readonly number[];
}

export interface OffsetRange {
  readonly start: number;
  readonly end: number;
}

export interface TryClause {
  /** A `catch` with a filter counts as a `catch`. A `fault` runs only after an exception. */
  readonly kind: "catch" | "finally" | "fault";
  readonly guarded: OffsetRange;
  readonly handler: OffsetRange;
}

export interface MethodCode {
  readonly instructions: readonly Instruction[];
  readonly clauses: readonly TryClause[];
  /** The signature of its locals. Zero if it has none. */
  readonly locals: Token;
}

const COMPARING = "beq bge bgt ble blt bne.un bge.un bgt.un ble.un blt.un";
const each = (names: string, form: (name: string) => string): string => names.split(" ").map(form).join(" ");

/**
 * Runs of opcodes, by the first of each. After a colon comes the kind of operand, and after `=` an operand that the
 * opcode itself stands for. The opcodes of two bytes start with 0xfe.
 */
const RUNS: readonly [first: number, opcodes: string][] = [
  [0x00, `nop break ${each("ldarg ldloc stloc", (name) => each("0 1 2 3", (number) => `${name}=${number}`))}`],
  [0x0e, `${each("ldarg ldarga starg ldloc ldloca stloc", (name) => `${name}:u8`)} ldnull`],
  [
    0x15,
    `${each("-1 0 1 2 3 4 5 6 7 8", (number) => `ldc.i4=${number}`)} ldc.i4:i8 ldc.i4:i32 ldc.i8:i64 ldc.r4:f32 ldc.r8:f64`,
  ],
  [0x25, "dup pop jmp:u32 call:u32 calli:u32 ret"],
  [0x2b, each(`br brfalse brtrue ${COMPARING}`, (name) => `${name}:near`)],
  [0x38, `${each(`br brfalse brtrue ${COMPARING}`, (name) => `${name}:far`)} switch:table`],
  [0x46, each("i1 u1 i2 u2 i4 u4 i8 i r4 r8 ref", (type) => `ldind.${type}`)],
  [0x51, each("ref i1 i2 i4 i8 r4 r8", (type) => `stind.${type}`)],
  [0x58, "add sub mul div div.un rem rem.un and or xor shl shr shr.un neg not"],
  [0x67, each("i1 i2 i4 i8 r4 r8 u4 u8", (type) => `conv.${type}`)],
  [0x6f, `${each("callvirt cpobj ldobj ldstr newobj castclass isinst", (name) => `${name}:u32`)} conv.r.un`],
  [0x79, `unbox:u32 throw ${each("ldfld ldflda stfld ldsfld ldsflda stsfld stobj", (name) => `${name}:u32`)}`],
  [
    0x82,
    `${each("i1 i2 i4 i8 u1 u2 u4 u8 i u", (type) => `conv.ovf.${type}.un`)} box:u32 newarr:u32 ldlen ldelema:u32`,
  ],
  [0x90, each("i1 u1 i2 u2 i4 u4 i8 i r4 r8 ref", (type) => `ldelem.${type}`)],
  [0x9b, `${each("i i1 i2 i4 i8 r4 r8 ref", (type) => `stelem.${type}`)} ldelem:u32 stelem:u32 unbox.any:u32`],
  [0xb3, each("i1 u1 i2 u2 i4 u4 i8 u8", (type) => `conv.ovf.${type}`)],
  [0xc2, "refanyval:u32 ckfinite"],
  [0xc6, "mkrefany:u32"],
  [0xd0, "ldtoken:u32 conv.u2 conv.u1 conv.i conv.ovf.i conv.ovf.u"],
  [
    0xd6,
    `${each("add mul sub", (name) => `${name}.ovf ${name}.ovf.un`)} endfinally leave:far leave:near stind.i conv.u`,
  ],
  [0xfe00, "arglist ceq cgt cgt.un clt clt.un ldftn:u32 ldvirtftn:u32"],
  [0xfe09, `${each("ldarg ldarga starg ldloc ldloca stloc", (name) => `${name}:u16`)} localloc`],
  [0xfe11, "endfilter unaligned:u8 volatile tail initobj:u32 constrained:u32 cpblk initblk no:u8 rethrow"],
  [0xfe1c, "sizeof:u32 refanytype readonly"],
];

const OPCODES = new Map(
  RUNS.flatMap(([first, opcodes]) =>
    opcodes.split(" ").map((text, index) => {
      const [, name, form, implied = "0"] = /^([^:=]+)(?::(\w+)|=(.+))?$/.exec(text) ?? [];
      return [first + index, { name, form, implied: Number(implied) }] as const;
    }),
  ),
);

const TINY_HEADER = 2;
const MORE_SECTIONS = 0x08;
const WIDE_CLAUSES = 0x40;
const CLAUSE_KINDS = ["catch", "catch", "finally", undefined, "fault"] as const;

/** The bytes of code that a method's header announces. */
export function codeSizeOf(method: Cursor): number {
  const first = method.part("a method", 0).u8();
  return (first & 3) === TINY_HEADER ? first >> 2 : method.part("a method", 4).u32();
}

export function readMethodCode(method: Cursor): MethodCode {
  const size = codeSizeOf(method);
  const flags = method.u8();
  const isTiny = (flags & 3) === TINY_HEADER;
  const code = method.part("the code of a method", isTiny ? 1 : (method.u8() >> 4) * 4, size);
  const instructions: Instruction[] = [];
  while (code.left > 0) instructions.push(readInstruction(code));
  if (isTiny) return { instructions, clauses: [], locals: 0 };
  const afterCode = (code.end - method.start + 3) & ~3;
  const clauses = flags & MORE_SECTIONS ? readClauses(method.part("the try blocks of a method", afterCode)) : [];
  return { instructions, clauses, locals: method.part("a method", 8).u32() };
}

function readInstruction(code: Cursor): Instruction {
  const offset = code.at - code.start;
  const first = code.u8();
  const opcode = OPCODES.get(first === 0xfe ? 0xfe00 | code.u8() : first);
  if (!opcode) throw damaged("a method has an unknown instruction", code.start + offset);
  const { name, form, implied } = opcode;
  const plain = (operand: number): Instruction => ({ offset, name, operand });
  const jump = (...distances: number[]): Instruction => ({
    ...plain(0),
    targets: distances.map((distance) => code.at - code.start + distance),
  });
  switch (form) {
    case "u8":
    case "u16":
    case "u32":
      return plain(code[form]());
    case "i8":
      return plain(code.file.getInt8(code.take(1)));
    case "i32":
      return plain(code.u32() | 0);
    case "i64":
      return { ...plain(0), long: BigInt.asIntN(64, code.u64()) };
    case "f32":
      return plain(code.file.getFloat32(code.take(4), true));
    case "f64":
      return plain(code.file.getFloat64(code.take(8), true));
    case "near":
      return jump(code.file.getInt8(code.take(1)));
    case "far":
      return jump(code.u32() | 0);
    case "table": {
      const count = code.u32();
      const table = code.take(count * 4);
      const from = code.at - code.start;
      return {
        ...plain(0),
        targets: Array.from({ length: count }, (_, at) => from + code.file.getInt32(table + at * 4, true)),
      };
    }
    default:
      return plain(implied);
  }
}

function readClauses(section: Cursor): TryClause[] {
  const header = section.u32();
  const isWide = (header & WIDE_CLAUSES) !== 0;
  const count = Math.floor(isWide ? (header >>> 8) / 24 : ((header >>> 8) & 0xff) / 12);
  const range = (): OffsetRange => {
    const start = isWide ? section.u32() : section.u16();
    return { start, end: start + (isWide ? section.u32() : section.u8()) };
  };
  return Array.from({ length: count }, () => {
    const kind = CLAUSE_KINDS[isWide ? section.u32() : section.u16()];
    if (!kind) throw damaged("a try block is of an unknown kind", section.at);
    const clause = { kind, guarded: range(), handler: range() };
    section.take(4);
    return clause;
  });
}
