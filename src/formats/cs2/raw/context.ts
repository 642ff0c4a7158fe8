// From flags to what a raw file does not record: its component, its framing, its version and its format tags.

import { PathpackError } from "../../../base/errors.js";
import type { Host } from "../../../base/host.js";
import { isSlipFor } from "../../../base/nearest.js";
import type { ComponentLayout } from "../../../layout/definition.js";
import { formatTagsOf } from "../../../layout/format-tags.js";
import { rawContextOf } from "../../../layout/raw.js";
import { gatesOf } from "../../../layout/resolve.js";
import { RAW_LAYOUTS } from "../../../pathfind/raw/records.js";
import type { Context } from "../../../serialization/context.js";
import { Version } from "../../../serialization/version.js";
import type { Request } from "../../format.js";
import { badValue, splitAtCommas } from "../../options.js";
import { flagsOf } from "../flags.js";
import { versionFrom } from "../versions.js";

type Flags = Pick<Request, "options" | "host">;

/** `--type` is a spelling of `--component` that need not wait for the catalogue. Both give the very same layout. */
export async function rawLayoutFor(flags: Flags): Promise<ComponentLayout> {
  const { component: name, type } = flagsOf(flags);
  if (name === undefined) return RAW_LAYOUTS[type ?? "path-element"];
  if (type) throw new PathpackError("usage", "--type does not go with --component");
  const library = await (await import("../../csharp/library.js")).libraryFor(flags);
  const layout = library.find(name);
  if (layout.kind === "empty")
    throw new PathpackError("refused", `${layout.name} is saved without data, so it has no raw form`);
  return Object.values(RAW_LAYOUTS).find((own) => own.name === layout.name && !library.own.includes(layout)) ?? layout;
}

/** The context that is to be written: that of the flags, or else the newest. */
export function contextFrom(layout: ComponentLayout, { host }: Flags, version?: string, tags?: string): Context {
  return rawContextOf(versionFrom(version, host) ?? Version.current, tagsFrom(layout, tags, host));
}

export function tagsFrom(layout: ComponentLayout, text: string | undefined, host: Host): string[] | undefined {
  if (text === undefined) return undefined;
  const known = [
    ...formatTagsOf(Version.current),
    ...gatesOf(layout).flatMap((gate) => ("tag" in gate ? gate.tag : [])),
  ];
  return splitAtCommas(text).flatMap((name) => {
    if (/^(all|none|)$/i.test(name)) return name.toLowerCase() === "all" ? known : [];
    const tag = known.find((candidate) => candidate.toLowerCase() === name.toLowerCase());
    const meant = tag ? undefined : known.find((candidate) => isSlipFor(name, candidate));
    if (meant) throw badValue("format-tags", name, `a tag such as ${meant}`);
    if (!tag) host.note(`the format tag ${name} is unknown, and makes no difference to ${layout.name}`);
    return tag ?? [];
  });
}
