// A FiveM server keeps each mod in a folder of its own, a resource. One input can hold many.

import { baseName, folderOf } from "../../../base/file-names.js";
import type { Input } from "../../format.js";

const MANIFEST_NAME = /^(fxmanifest|__resource)\.lua$/i;

export interface Home {
  readonly folder: string;
  /** Whether it has a manifest or a `stream` folder. Otherwise it is just the folder that a file is in. */
  readonly isResource: boolean;
}

/** Gives the home of any file of this input. */
export function homeFinder({ files, path: root, isFolder }: Input): (path: string) => Home {
  const manifests = new Set(
    files.filter(({ path }) => MANIFEST_NAME.test(baseName(path))).map(({ path }) => folderOf(path)),
  );
  const depth = (path: string): number => path.split(/[\\/]/).filter((step) => step !== "" && step !== ".").length;
  return (path) => {
    const above = [folderOf(path)];
    for (let steps = isFolder ? depth(above[0]) - depth(root) : 0; steps > 0; steps--)
      above.push(folderOf(above[above.length - 1]));
    const stream = above.findLast((folder) => baseName(folder).toLowerCase() === "stream");
    const resource = above.find((folder) => manifests.has(folder)) ?? (stream && folderOf(stream));
    return { folder: resource ?? above[0], isResource: resource !== undefined };
  };
}
