// A map gets shared, so it must not name the folders above its inputs: the user's own name is among them.

import type { Gap } from "../base/coverage.js";
import { baseName, folderOf } from "../base/file-names.js";
import type { Finding } from "../base/finding.js";

/** A file, or a folder with the files below it. */
interface Input {
  readonly path: string;
  readonly isFolder: boolean;
  readonly files: readonly { readonly path: string }[];
}

/** For each file of the inputs: its name, after as much of its input's name as tells it from files of other inputs. */
export function layerNames(inputs: readonly Input[]): Map<string, string> {
  const nameOf = (path: string): string => baseName(path.replace(/[\\/]+$/, ""));
  const layerOf = (input: Input): string => {
    const name = nameOf(input.path);
    const isShared = inputs.some((other) => other !== input && nameOf(other.path) === name);
    const parent = isShared ? nameOf(folderOf(input.path.replace(/[\\/]+$/, ""))) : ".";
    return parent === "." ? name : `${parent}/${name}`;
  };
  const shown = (input: Input, path: string): string => {
    if (!input.isFolder) return layerOf(input);
    const inner = path.slice(path.startsWith(input.path) && input.path !== "." ? input.path.length : 0);
    return `${inputs.length > 1 ? `${layerOf(input)}/` : ""}${inner.replace(/^[\\/]+/, "")}`;
  };
  return new Map(inputs.flatMap((input) => input.files.map(({ path }) => [path, shown(input, path)])));
}

/** The finding with its files under the names given, and otherwise without any folder. */
export function withShownFiles(finding: Finding, names: ReadonlyMap<string, string>): Finding {
  const shown = (text: string): string =>
    (/[\\/]/.test(text) ? [...names] : [])
      .filter(([path]) => text.includes(path))
      .sort(([a], [b]) => b.length - a.length)
      .reduce((changed, [path, name]) => changed.split(path).join(name), text);
  const { message, file, mendWith } = finding;
  return {
    ...finding,
    message: shown(message),
    file: file && (names.get(file) ?? baseName(file)),
    mendWith: mendWith && shown(mendWith),
  };
}

/** The folders of a full path, up to its last slash. */
const FULL_FOLDERS = /(?<=^|[\s"'(])(?:[A-Za-z]:|\\)?[\\/](?:[^\\/:]*[^\\/:\s][\\/])+/g;

/** What a map does not cover, as sentences. They name no folder above `inputs`, and none of any other full path. */
export function limitsOfMap(gaps: readonly Gap[], inputs: readonly string[] = []): string[] {
  const above = inputs.map((input) => /^.*[\\/](?=[^\\/])/.exec(input)?.[0] ?? "").sort((a, b) => b.length - a.length);
  return gaps.map(({ message, remedy }) =>
    above
      .reduce((text, folder) => text.replaceAll(folder, ""), remedy ? `${message}. To mend that: ${remedy}` : message)
      .replace(FULL_FOLDERS, ""),
  );
}
