// The version and format tags of a raw file, which it does not record.

import { attempt, PathpackError } from "../../../base/errors.js";
import { isSlipFor } from "../../../base/nearest.js";
import { listSome } from "../../../base/wording.js";
import type { ComponentLayout } from "../../../layout/definition.js";
import { formatTagsOf } from "../../../layout/format-tags.js";
import { gatesOf, shapeOf } from "../../../layout/resolve.js";
import type { Node } from "../../../layout/shape.js";
import { Context } from "../../../serialization/context.js";
import { Version } from "../../../serialization/version.js";
import type { Request } from "../../format.js";
import { badValue } from "../../options.js";
import { versionFrom } from "../versions.js";

type Flags = Pick<Request, "options" | "host">;

/** The context that the flags give. Undefined without a version. */
export function givenContext(
  layout: ComponentLayout,
  flags: Flags,
  versionFlags: readonly string[],
  tagsFlag = "format-tags",
): Context | undefined {
  const text = versionFlags.map((name) => flags.options.text(name)).find((given) => given !== undefined);
  const version = versionFrom(text, flags.host);
  return version && contextOf(version, tagsFrom(layout, flags, tagsFlag));
}

export function newestContext(layout: ComponentLayout, flags: Flags, tagsFlag = "format-tags"): Context {
  return contextOf(Version.current, tagsFrom(layout, flags, tagsFlag));
}

function contextOf(version: Version, tags: readonly string[] | undefined): Context {
  return new Context({ version, formatTags: tags ?? formatTagsOf(version), purpose: "LoadGame" });
}

function tagsFrom(layout: ComponentLayout, { options, host }: Flags, flag: string): readonly string[] | undefined {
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

export interface Guess {
  readonly context: Context;
  /** A value for the flag that selects it. */
  readonly name: string;
  readonly isNewest: boolean;
  /** Whether the layout has other forms, so that this was a choice. */
  readonly hasOthers: boolean;
}

/** The one form of the layout that `read` accepts. It is a guess: new data that was cut off can fit an old form. */
export function guessContext(
  layout: ComponentLayout,
  flags: Flags,
  versionFlag: string,
  read: (context: Context) => { length: number },
): Guess {
  const tags = tagsFrom(layout, flags, "format-tags");
  const versions: [string, Version][] = [
    ...Version.builds.map((build): [string, Version] => [build.label, build]),
    ...Object.entries(Version.constants),
    ["0.0.0a1", Version.parse("0.0.0a1")],
  ];
  const forms = new Map<unknown, Omit<Guess, "hasOthers">>();
  for (const [name, version] of versions.sort(([, a], [, b]) => b.compare(a))) {
    const context = contextOf(version, tags);
    const shape = shapeOf(layout, context);
    // Gates that only adjust a value or tell what an absent one reads as leave the bytes alike.
    const key = wireKeyOf(shape);
    if (!forms.has(key)) forms.set(key, { context, name, isNewest: forms.size === 0 });
  }
  const tried = [...forms.values()].map((form) => ({
    ...form,
    hasOthers: forms.size > 1,
    outcome: attempt(() => read(form.context)),
  }));
  const fitting = tried.filter(({ outcome }) => !(outcome instanceof PathpackError));
  const [{ outcome }] = tried;
  if (!(outcome instanceof PathpackError) && outcome.length === 0) return { ...tried[0], hasOthers: false };
  if (fitting.length === 1) return fitting[0];
  if (fitting.length === 0)
    throw (outcome as PathpackError).with({ hint: forms.size > 1 ? "no older form fits either" : undefined });
  throw new PathpackError("ambiguous", `these bytes fit ${fitting.length} forms of ${layout.name}`, {
    hint: `give --${versionFlag} with the version that wrote them; these fit: ${listSome(
      fitting.map(({ name }) => name),
      6,
    )}`,
  });
}

function wireKeyOf(node: Node): string {
  if (node.kind === "list") return `[${wireKeyOf(node.item)}]`;
  if (node.kind === "block") return wireKeyOf(node.inner);
  if (node.kind !== "struct") return "type" in node ? node.type : node.kind;
  return `{${node.members.flatMap(({ name, test, node: inner }) => (test === false ? [] : `${name}${test === true ? "" : "?"}${wireKeyOf(inner)}`))}}`;
}
