import { checkArgument } from "../../base/arguments.js";
import { attempt, PathpackError } from "../../base/errors.js";
import { Version } from "../../serialization/version.js";
import { PathBuffers } from "../columnar/path-buffers.js";
import { minElementSize } from "../components/path-element.js";
import { PathInformation } from "../components/path-information.js";
import { decodePathBuffers } from "./decode.js";
import type { Framing } from "./framing.js";
import { decodePathInformation } from "./information-records.js";
import { checkRawOptions } from "./options.js";

export const RAW_TYPES = ["path-element", "path-information"] as const;
export type RawType = (typeof RAW_TYPES)[number];

export interface Layout {
  /** As in "the layout before taxiDispatchCenter". */
  description: string;
  /** A version that selects it. */
  versionName: string;
  version: Version;
}

function layout(description: string, versionName: string): Layout {
  return { description, versionName, version: Version.parse(versionName) };
}

/** Every layout that a type has had, newest first. */
export function layoutsOf(type: RawType): Layout[] {
  checkArgument(type, RAW_TYPES, "type");
  const newest = Version.current.label;
  if (type === "path-element") {
    return [layout("from taxiDispatchCenter on", newest), layout("before taxiDispatchCenter", "0.10.0a1")];
  }
  return [
    layout("from pathfindState on", newest),
    layout("from usedPathfindMethods to before pathfindState", "usedPathfindMethods"),
    layout("from totalPathfindCost to before usedPathfindMethods", "totalPathfindCost"),
    layout("before totalPathfindCost", "taxiDispatchCenter"),
  ];
}

/** The layout that a version uses. */
export function layoutOf(type: RawType, version: Version): Layout {
  const sizeIn = type === "path-element" ? minElementSize : PathInformation.sizeIn;
  return layoutsOf(type).filter((candidate) => sizeIn(candidate.version) === sizeIn(version))[0];
}

export interface DetectOptions {
  type?: RawType;
  framing?: Framing;
  lenient?: boolean;
}

export interface DetectedLayout extends Layout {
  /** There is no element or record, so every layout reads the same. */
  immaterial: boolean;
  newest: boolean;
}

/** The one layout that the bytes fit exactly. It is a guess: new data that was cut off can fit an old layout. */
export function detectLayout(bytes: Uint8Array, options: DetectOptions = {}): DetectedLayout {
  checkRawOptions(options);
  const { type = "path-element", framing, lenient } = options;
  const into = new PathBuffers();
  const layouts = layoutsOf(type);
  const itemCounts = layouts.map(({ version }) =>
    attempt(() =>
      type === "path-element"
        ? decodePathBuffers(bytes, { version, framing, lenient, into }).elementCount
        : decodePathInformation(bytes, { version, framing }).length,
    ),
  );
  const fitting = layouts.filter((_, index) => typeof itemCounts[index] === "number");
  const immaterial = itemCounts[0] === 0;
  if (fitting.length === 1 || immaterial) return { ...fitting[0], immaterial, newest: fitting[0] === layouts[0] };
  if (fitting.length > 1) {
    const choices = fitting.map(({ description, versionName }) => `${versionName} for the layout ${description}`);
    throw new PathpackError("ambiguous", "these bytes fit more than one layout", {
      advice: (spell) => `give ${spell({ option: "version" })} ${choices.join(", or ")}`,
    });
  }
  throw (itemCounts[0] as PathpackError).with({
    hint: "no older layout fits either, so the data is damaged or is not path data",
  });
}
