// A save names each type with its assembly, which source states only in its project file.

import { baseName, folderOf, joinPath } from "../../base/file-names.js";
import type { ComponentLayout, LayoutSet } from "../../layout/definition.js";
import type { Host } from "../format.js";
import { SOURCE_NAME } from "./signatures.js";

const MOST_PROJECT_BYTES = 2 ** 20;

/** Gives each layout from source the assembly of the nearest project above its file, within the `roots` that were given. */
export async function withAssemblies<T extends LayoutSet>(loaded: T, roots: readonly string[], host: Host): Promise<T> {
  const known = new Map<string, string | undefined>();
  const isWithin = (folder: string): boolean =>
    roots.some((root) => root === "." || joinPath(folder, "").startsWith(joinPath(root, "")));
  async function assemblyIn(folder: string): Promise<string | undefined> {
    if (known.has(folder)) return known.get(folder);
    const projects = (await host.list(folder))?.filter((name) => /\.csproj$/i.test(name)) ?? [];
    const names = new Set(await Promise.all(projects.map((name) => assemblyOf(joinPath(folder, name), host))));
    const parent = folderOf(folder);
    if (names.size === 0 && parent !== folder && isWithin(parent)) names.add(await assemblyIn(parent));
    return known.set(folder, names.size === 1 ? [...names][0] : undefined).get(folder);
  }
  const layouts: ComponentLayout[] = [];
  for (const layout of loaded.layouts) {
    const file = layout.assembly ? undefined : layout.source?.file;
    const assembly = file && SOURCE_NAME.test(file) ? await assemblyIn(folderOf(file)) : undefined;
    layouts.push(assembly ? { ...layout, assembly } : layout);
  }
  return { ...loaded, layouts };
}

/** Undefined where the name depends on the build. */
async function assemblyOf(path: string, host: Host): Promise<string | undefined> {
  const file = await host.open(path);
  const bytes = await file.read(0, Math.min(file.size, MOST_PROJECT_BYTES));
  const text = new TextDecoder().decode(bytes).replace(/<!--.*?(-->|$)/gs, "");
  const project = baseName(path).replace(/\.csproj$/i, "");
  const valuesOf = (property: string): string[] =>
    Array.from(text.matchAll(new RegExp(`<${property}(?:\\s[^<>]*)?>([^<]+)<`, "gi")), (match) => match[1].trim());
  const expand = (value: string): string =>
    value.replace(/\$\((\w+)\)/g, (all, name) =>
      /^MSBuildProjectName$/i.test(name) ? project : (valuesOf(name).at(-1) ?? all),
    );
  const [name = project, ...others] = new Set(valuesOf("AssemblyName").slice(0, 8).map(expand));
  return others.length === 0 && /^[^$,\0]+$/.test(name) && text.includes("<Project") ? name : undefined;
}
