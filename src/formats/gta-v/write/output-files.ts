// Each file is read back from the disk, and compared with what was meant, before it takes its place.

import { PathpackError } from "../../../base/errors.js";
import { readGtaVPathsIpl } from "../../../gta/v/ipl/from-paths-ipl.js";
import { linkToValues, nodeToValues } from "../../../gta/v/ipl/ipl-rows.js";
import { writeGtaVPathsIpl } from "../../../gta/v/ipl/to-paths-ipl.js";
import type { GtaVPathList } from "../../../gta/v/model/path-list.js";
import type { YndSquare } from "../../../gta/v/model/square.js";
import { writeYndXml } from "../../../gta/v/xml/to-ynd-xml.js";
import { readYnd } from "../../../gta/v/ynd/from-ynd.js";
import { sameContent, writeYnd } from "../../../gta/v/ynd/to-ynd.js";
import type { Host, OutputFile } from "../../format.js";
import type { Layer } from "../read/layers.js";

export type SquareForm = "ynd" | "xml";

export function squareFileName({ fileName }: YndSquare, form: SquareForm): string {
  return form === "xml" ? `${fileName}.xml` : fileName;
}

export interface Sources {
  /** A .ynd.xml among them gives its text to the square that is written in its place. */
  layers: readonly Layer[];
  host: Host;
}

export async function squareFile(
  path: string,
  square: YndSquare,
  form: SquareForm,
  sources: Sources,
): Promise<OutputFile> {
  const { codecs } = sources.host;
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
    content: await xmlOf(square, sources),
    async verify(staged) {
      const { readYndXml } = await import("../../../gta/v/xml/from-ynd-xml.js");
      const { content } = await readYndXml(staged, { number });
      const nodes = square.content.nodes.map((node) => (node.reserved ? { ...node, reserved: undefined } : node));
      expectSame(path, sameContent(content, { ...square.content, tag: 0, reserved: undefined, nodes }));
    },
  };
}

async function xmlOf(square: YndSquare, { layers, host }: Sources): Promise<Uint8Array | string> {
  const streetNames = layers.flatMap(({ streetTexts }) => [...streetTexts]);
  const source = layers.flatMap(({ squares }) => squares.get(square.number) ?? []).at(-1);
  if (source?.form !== "ynd-xml") return writeYndXml(square, { streetNames });
  const { rewriteYndXml } = await import("../../../gta/v/xml/rewrite-ynd-xml.js");
  const file = await host.open(source.path);
  return rewriteYndXml(await file.read(0, file.size), square, { streetNames });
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
