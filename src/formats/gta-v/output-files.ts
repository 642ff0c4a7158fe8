// Each file is read back from the disk, and compared with what was meant, before it takes its place.

import type { Codecs } from "../../base/codecs.js";
import { PathpackError } from "../../base/errors.js";
import { readGtaVPathsIpl } from "../../gta/v/ipl/from-paths-ipl.js";
import { linkToValues, nodeToValues } from "../../gta/v/ipl/ipl-rows.js";
import { writeGtaVPathsIpl } from "../../gta/v/ipl/to-paths-ipl.js";
import type { GtaVPathList } from "../../gta/v/model/path-list.js";
import type { YndSquare } from "../../gta/v/model/square.js";
import { writeYndXml } from "../../gta/v/xml/to-ynd-xml.js";
import { readYnd } from "../../gta/v/ynd/from-ynd.js";
import { sameContent, writeYnd } from "../../gta/v/ynd/to-ynd.js";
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
      const { readYndXml } = await import("../../gta/v/xml/from-ynd-xml.js");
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
