// From flags to what a raw file does not record: its component, its framing, its version and its format tags.

import { PathpackError } from "../../../base/errors.js";
import { isSlipFor } from "../../../base/nearest.js";
import type { ComponentLayout } from "../../../layout/definition.js";
import { formatTagsOf } from "../../../layout/format-tags.js";
import { FRAMINGS, type Framing, rawContextOf } from "../../../layout/raw.js";
import { gatesOf } from "../../../layout/resolve.js";
import { RAW_LAYOUTS, type RawType } from "../../../pathfind/raw/records.js";
import type { Context } from "../../../serialization/context.js";
import { Version } from "../../../serialization/version.js";
import type { Request } from "../../format.js";
import { badValue, type Options } from "../../options.js";
import { versionFrom } from "../versions.js";

type Flags = Pick<Request, "options" | "host">;

const RAW_TYPES = Object.keys(RAW_LAYOUTS) as RawType[];

export function rawTypeFrom(options: Options): RawType {
  return options.choice("type", RAW_TYPES) ?? "path-element";
}

export function framingFrom(options: Options): Framing {
  return options.choice("framing", FRAMINGS) ?? "buffers";
}

/** `--type` is a spelling of `--component` that need not wait for the catalogue. Both give the very same layout. */
export async function rawLayoutFor(flags: Flags): Promise<ComponentLayout> {
  const name = flags.options.text("component");
  if (name === undefined) return RAW_LAYOUTS[rawTypeFrom(flags.options)];
  if (flags.options.has("type")) throw new PathpackError("usage", "--type does not go with --component");
  const library = await (await import("../../csharp/library.js")).libraryFor(flags);
  const layout = library.find(name);
  if (layout.kind === "empty")
    throw new PathpackError("refused", `${layout.name} is saved without data, so it has no raw form`);
  return Object.values(RAW_LAYOUTS).find((own) => own.name === layout.name && !library.own.includes(layout)) ?? layout;
}

/** The context that is to be written: that of the flags, or else the newest. */
export function contextFrom(
  layout: ComponentLayout,
  flags: Flags,
  versionFlag = "game-version",
  tagsFlag?: string,
): Context {
  const version = versionFrom(flags.options.text(versionFlag), flags.host) ?? Version.current;
  return rawContextOf(version, tagsFrom(layout, flags, tagsFlag));
}

export function tagsFrom(
  layout: ComponentLayout,
  { options, host }: Flags,
  flag = "format-tags",
): string[] | undefined {
  const known = [
    ...formatTagsOf(Version.current),
    ...gatesOf(layout).flatMap((gate) => ("tag" in gate ? gate.tag : [])),
  ];
  return options.list(flag)?.flatMap((name) => {
    if (/^(all|none|)$/i.test(name)) return name.toLowerCase() === "all" ? known : [];
    const tag = known.find((candidate) => candidate.toLowerCase() === name.toLowerCase());
    const meant = tag ? undefined : known.find((candidate) => isSlipFor(name, candidate));
    if (meant) throw badValue(flag, name, `a tag such as ${meant}`);
    if (!tag) host.note(`the format tag ${name} is unknown, and makes no difference to ${layout.name}`);
    return tag ?? [];
  });
}
