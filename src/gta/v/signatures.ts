// Telling the forms apart. Every command loads this, so it stays light.

import { startsWithAscii } from "../../base/bytes.js";
import { PathpackError } from "../../base/errors.js";

export const JSON_FORMAT = "pathpack-gta-v";

export type GtaVForm = "ynd" | "ynd-xml" | "paths-ipl" | "paths-xml";

const SEALED = [
  {
    signatures: ["FXAP"],
    reason: "this file is encrypted by FiveM asset escrow (FXAP)",
    hint: "ask its author for a copy without escrow",
  },
  {
    signatures: ["RSC8"],
    reason: "this is an RSC8 resource, and GTA V's paths are RSC7",
    hint: "it may be from Red Dead Redemption 2; extract the .ynd from GTA V with CodeWalker or OpenIV",
  },
  {
    signatures: ["7FPR", "RPF7"],
    reason: "this is an .rpf archive",
    hint: "extract the .ynd files, paths.ipl or paths.xml with CodeWalker or OpenIV, and give those",
  },
];

export const isArchiveName = (name: string): boolean => /\.rpf$/i.test(name);

/** A container that is known, and cannot be read. */
export function sealedAs(head: Uint8Array, name = ""): (typeof SEALED)[number] | undefined {
  const found = SEALED.find(({ signatures }) => signatures.some((signature) => startsWithAscii(head, signature)));
  return found ?? (isArchiveName(name) ? SEALED.at(-1) : undefined);
}

export function refuseSealed(head: Uint8Array, name = ""): void {
  const sealed = sealedAs(head, name);
  if (sealed) throw new PathpackError("unsupported", sealed.reason, { hint: sealed.hint });
}

/** By content. The name counts only where that says nothing, so that a damaged file is reported as what it is. */
export function formOf(name: string, head: Uint8Array, text: string): GtaVForm | undefined {
  if (startsWithAscii(head, "RSC7")) return "ynd";
  if (/^\s*</.test(text)) {
    if (text.includes("<NodeDictionary")) return "ynd-xml";
    if (/class\s*=\s*["']vehicle(node|link)["']/i.test(text)) return "paths-xml";
  }
  // A line that says only "link" could be in any text.
  if (/^[ \t]*vnod[ \t]*(#.*)?$|^[ \t]*link\s+(end\b|-?\d+[ \t]*,)/im.test(text)) return "paths-ipl";
  if (/\.ynd$/i.test(name)) return "ynd";
  if (/\.ynd\.xml$/i.test(name)) return "ynd-xml";
  return /^paths\.xml$/i.test(name) ? "paths-xml" : undefined;
}
