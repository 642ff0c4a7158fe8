// The PE file around an assembly (ECMA-335, II.25), and the streams of its metadata (II.24.2).

import { bytesOf } from "../base/arguments.js";
import { viewOf } from "../base/bytes.js";
import { attempt, PathpackError } from "../base/errors.js";
import { Cursor, damaged } from "./cursor.js";

interface Section {
  readonly address: number;
  readonly size: number;
  readonly offset: number;
}

interface Headers {
  /** Zero in a native DLL. */
  readonly cliAddress: number;
  readonly sectionCount: number;
  readonly sectionsOffset: number;
}

const DOS_SIGNATURE = 0x5a4d;
const PE_SIGNATURE = 0x4550;
const METADATA_SIGNATURE = 0x424a5342;
const PE32_PLUS = 0x20b;
const CLI_DIRECTORY = 14;

function fileOf(bytes: Uint8Array): Cursor {
  return new Cursor(viewOf(bytes), "the file");
}

function headersOf(file: Cursor): Headers {
  if (file.left < 2 || file.u16() !== DOS_SIGNATURE)
    throw new PathpackError("corrupt", "this is not a DLL", { offset: 0 });
  const header = file.part("the PE header", file.part("the DOS header", 0x3c).u32());
  if (header.u32() !== PE_SIGNATURE) throw damaged("it has no PE header", header.start);
  const sectionCount = header.part("the PE header", 6).u16();
  const optional = header.part("the optional header", 24, header.part("the PE header", 20).u16());
  const directories = optional.part("the list of directories", optional.u16() === PE32_PLUS ? 108 : 92);
  const hasCli = directories.u32() > CLI_DIRECTORY;
  const cliAddress = hasCli ? directories.part("the CLI directory", 4 + CLI_DIRECTORY * 8).u32() : 0;
  return { cliAddress, sectionCount, sectionsOffset: optional.end };
}

/** By its first 4 KiB. A native DLL has no .NET code, like those that Burst makes. Undefined for any other file. */
export function kindOfDll(head: Uint8Array): "managed" | "native" | undefined {
  const file = fileOf(bytesOf(head));
  const headers = attempt(() => headersOf(file));
  return headers instanceof PathpackError ? undefined : headers.cliAddress === 0 ? "native" : "managed";
}

export class Image {
  readonly #file: Cursor;
  readonly #sections: Section[] = [];
  readonly #streams = new Map<string, Cursor>();

  constructor(bytes: Uint8Array) {
    this.#file = fileOf(bytes);
    const { cliAddress, sectionCount, sectionsOffset } = headersOf(this.#file);
    if (cliAddress === 0) throw new PathpackError("unsupported", "this is a native DLL, which holds no .NET code");
    for (let index = 0; index < sectionCount; index++) {
      const header = this.#file.part("the header of a section", sectionsOffset + index * 40 + 12, 12);
      this.#sections.push({ address: header.u32(), size: header.u32(), offset: header.u32() });
    }
    const cli = this.at("the CLI header", cliAddress + 8);
    const root = this.at("the metadata", cli.u32(), cli.u32());
    if (root.u32() !== METADATA_SIGNATURE) throw damaged("its metadata has no signature", root.start);
    root.take(8);
    root.take(root.u32() + 2);
    for (let count = root.u16(); count > 0; count--) {
      const [offset, size, name] = [root.u32(), root.u32(), root.name()];
      root.take(-(root.at - root.start) & 3);
      this.#streams.set(name, root.part(`the stream ${name}`, offset, size));
    }
    if (this.#streams.has("#-")) {
      throw new PathpackError("unsupported", "this assembly has uncompressed tables, as an obfuscator leaves them");
    }
  }

  /** By its address once the file is loaded. Without a size, it reaches to the end of its section. */
  at(what: string, address: number, size?: number): Cursor {
    const section = this.#sections.find((own) => address >= own.address && address < own.address + own.size);
    if (!section) throw damaged(`${what} is in no section`);
    return this.#file.part("a section", section.offset, section.size).part(what, address - section.address, size);
  }

  /** One that is missing is empty. */
  stream(name: "#~" | "#Strings" | "#Blob" | "#US" | "#GUID"): Cursor {
    return this.#streams.get(name) ?? this.#file.part(`the stream ${name}`, 0, 0);
  }
}
