import { type BytesLike, checkOptions } from "../../../base/arguments.js";
import { PathpackError, withDetails } from "../../../base/errors.js";
import { readExactText } from "../../exact-text.js";
import type { GtaVListLink, GtaVListNode, GtaVOtherSection, GtaVPathList } from "../model/path-list.js";
import { classifyLines } from "./ipl-lines.js";
import { linkFromCells, nodeFromCells } from "./ipl-rows.js";

/** Reads GTA V's paths.ipl. Sections that hold no paths are kept as text. */
export function readGtaVPathsIpl(
  input: BytesLike | string,
  options: { file?: string; maxLines?: number } = {},
): GtaVPathList {
  checkOptions(options, { file: "string", maxLines: "number" });
  const { file, maxLines } = options;
  const nodes: GtaVListNode[] = [];
  const links: GtaVListLink[] = [];
  const otherSections: GtaVOtherSection[] = [];
  let line: number | undefined;
  let hasPaths = false;
  try {
    const { lines } = readExactText(input, maxLines);
    for (const { number, role, section, data } of classifyLines(lines)) {
      line = number;
      if (role === "open") {
        if (section === "vnod" || section === "link") hasPaths = true;
        else otherSections.push({ name: data, lines: [] });
      } else if (role === "row") {
        if (section === "vnod") nodes.push(nodeFromCells(cellsOf(data), line));
        else if (section === "link") links.push(linkFromCells(cellsOf(data), line));
        else otherSections.at(-1)?.lines.push(data);
      }
    }
  } catch (error) {
    throw withDetails(error, { file, line });
  }
  if (!hasPaths) throw new PathpackError("not-found", "this text has no vnod or link section", { file });
  return { nodes, links, otherSections };
}

function cellsOf(data: string): string[] {
  return (data.endsWith(",") ? data.slice(0, -1) : data).split(",");
}
