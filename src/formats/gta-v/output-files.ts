// Each file is read back from the disk, and compared with what was meant, before it takes its place.

import { readGtaVPathsIpl } from "../../gta/v/from-paths-ipl.js";
import { readYnd } from "../../gta/v/from-ynd.js";
import { linkToValues, nodeToValues } from "../../gta/v/ipl-rows.js";
import type { GtaVPathList } from "../../gta/v/path-list.js";
import type { YndSquare } from "../../gta/v/square.js";
import { writeGtaVPathsIpl } from "../../gta/v/to-paths-ipl.js";
import { sameContent, writeYnd } from "../../gta/v/to-ynd.js";
import { writeYndXml } from "../../gta/v/to-ynd-xml.js";
import type { Codecs } from "../../serialization/codecs.js";
import { PathpackError } from "../../serialization/errors.js";
import type { OutputFile } from "../format.js";

export type SquareForm = "ynd" | "xml";

export function squareFileName({ fileName }: YndSquare, form: SquareForm): string {
  return form === "xml" ? `${fileName}.xml` : fileName;
}

export function squareFile(path: string, square: YndSquare, form: SquareForm, codecs: Codecs): OutputFile {
  const { number } = square;
  if (form === "ynd") {
    return {
      path,
      content: writeYnd(square, { codecs }),
      async verify(staged) {
        const { content } = readYnd(await staged.read(0, staged.size), {
          number,
          codecs,
          maxSize: Number.POSITIVE_INFINITY,
        });
        expectSame(path, sameContent(content, square.content));
      },
    };
  }
  return {
    path,
    content: writeYndXml(square),
    async verify(staged) {
      const { readYndXml } = await import("../../gta/v/from-ynd-xml.js");
      const { content } = await readYndXml(staged, { number });
      const nodes = square.content.nodes.map((node) => (node.reserved ? { ...node, reserved: undefined } : node));
      expectSame(path, sameContent(content, { ...square.content, tag: 0, reserved: undefined, nodes }));
    },
  };
}

export function iplFile(path: string, list: GtaVPathList, original?: Uint8Array): OutputFile {
  const values = ({ nodes, links }: GtaVPathList): string =>
    JSON.stringify([nodes.map(nodeToValues), links.map(linkToValues)]);
  return {
    path,
    content: writeGtaVPathsIpl(list, { original }),
    async verify(staged) {
      const read = readGtaVPathsIpl(await staged.read(0, staged.size), { maxLines: staged.size });
      expectSame(path, values(read) === values(list));
    },
  };
}

function expectSame(file: string, same: boolean): void {
  if (!same)
    throw new PathpackError("corrupt", "the new file does not read back as what was meant", {
      file,
      hint: "nothing was replaced; please report it",
    });
}
