import { checkOptions } from "../../../base/arguments.js";
import type { ByteInput } from "../../../base/byte-source.js";
import { PathpackError, withDetails } from "../../../base/errors.js";
import type { Progress } from "../../../base/progress.js";
import { quote } from "../../../base/wording.js";
import { parseDecimal, parseWholeIn, wrongValue } from "../../values.js";
import { GtaVLinkFlags, GtaVNodeFlags, gtaVStreetHash, LINK_DEFAULTS, NODE_DEFAULTS } from "../model/fields.js";
import { GTA_V_SIZE_LIMITS } from "../model/limits.js";
import type { GtaVListLink, GtaVListNode, GtaVPathList } from "../model/path-list.js";
import { childOf, inElement, requiredChild, streamXml, type XmlElement } from "./xml-items.js";

export interface GtaVPathsXml extends GtaVPathList {
  /** How often each attribute without a known meaning, and each other class of object, was passed over. */
  skipped: Map<string, number>;
}

export interface ReadPathsXmlOptions {
  file?: string;
  maxSize?: number;
  progress?: Progress;
}

/** An attribute is a flag's value or a number's key. */
type Meanings<Key> = ReadonlyMap<string, number | Key>;
type NodeNumber = "speed" | "special" | "density";
type LinkNumber = "width" | "lanesForward" | "lanesBack";

/** Names are read in any case and spacing, since one that is not known would leave its default in place. */
const plain = (name = ""): string => name.toLowerCase().replace(/[\s_']/g, "");
const meaningsOf = <Key>(entries: [string, number | Key][]): Meanings<Key> =>
  new Map(entries.map(([name, meaning]) => [plain(name), meaning]));

const NODE_ATTRIBUTES: Meanings<NodeNumber> = meaningsOf<NodeNumber>([
  ["Disabled", GtaVNodeFlags.Disabled],
  ["Water", GtaVNodeFlags.Water],
  ["Highway", GtaVNodeFlags.Highway],
  ["NoGps", GtaVNodeFlags.NoGps],
  ["Tunnel", GtaVNodeFlags.Tunnel],
  ["Cannot Go Left", GtaVNodeFlags.CannotGoLeft],
  ["Left Turns Only", GtaVNodeFlags.LeftTurnOnly],
  ["Off Road", GtaVNodeFlags.OffRoad],
  ["Cannot Go Right", GtaVNodeFlags.CannotGoRight],
  ["No Big Vehicles", GtaVNodeFlags.NoBigVehicles],
  ["Indicate Keep Left", GtaVNodeFlags.KeepLeft],
  ["Indicate Keep Right", GtaVNodeFlags.KeepRight],
  ["Slip Lane", GtaVNodeFlags.SlipLane],
  ["Speed", "speed"],
  ["Special", "special"],
  ["Density", "density"],
]);
const LINK_ATTRIBUTES: Meanings<LinkNumber> = meaningsOf<LinkNumber>([
  ["Narrowroad", GtaVLinkFlags.Narrow],
  ["GpsBothWays", GtaVLinkFlags.GpsBothWays],
  ["Block If No Lanes", GtaVLinkFlags.BlockIfNoLanes],
  ["Shortcut", GtaVLinkFlags.Shortcut],
  ["Dont Use For Navigation", GtaVLinkFlags.NotForNavigation],
  ["Width", "width"],
  ["Lanes In", "lanesForward"],
  ["Lanes Out", "lanesBack"],
]);

/** Streams the authoring export. A link to a guid that no node has gets -1 for that end. */
export async function readGtaVPathsXml(input: ByteInput, options: ReadPathsXmlOptions = {}): Promise<GtaVPathsXml> {
  checkOptions(options, { file: "string", maxSize: "number", progress: "function" });
  const { file, progress, maxSize = GTA_V_SIZE_LIMITS["xml-size"] } = options;
  const paths: GtaVPathsXml = { nodes: [], links: [], skipped: new Map() };
  const indices = new Map<string, number>();
  const ends: string[] = [];
  const skip = (what: string): void => {
    paths.skipped.set(detached(what), (paths.skipped.get(what) ?? 0) + 1);
  };
  const onItem = (object: XmlElement, list: string): void => {
    if (list !== "objects" || object.name !== "object") return;
    if (plain(object.attributes.class) === "vehiclenode") {
      const guid = guidOf(object);
      if (indices.has(guid))
        throw new PathpackError("ambiguous", "an earlier node has the same guid", { found: quote(guid) });
      indices.set(guid, paths.nodes.push(readNode(object, skip)) - 1);
    } else if (plain(object.attributes.class) === "vehiclelink") {
      const references = requiredChild(object, "references").children.filter(({ name }) => name === "ref");
      if (references.length !== 2) throw wrongValue(`${references.length}`, "references", "2 <ref> elements");
      ends.push(...references.map(guidOf));
      const link: GtaVListLink = { source: -1, target: -1, ...LINK_DEFAULTS, line: object.line };
      readAttributes(object, link, LINK_ATTRIBUTES, (name) => skip(`link attribute ${quote(name)}`));
      paths.links.push(link);
    } else skip(`object of class ${quote(object.attributes.class ?? "")}`);
  };
  try {
    let hasObjects = false;
    const onOuter = ({ name }: XmlElement, depth: number): void => {
      hasObjects ||= depth === 1 && name === "objects";
    };
    await streamXml(input, {
      limit: { name: "xml-size", option: "maxSize", bytes: maxSize },
      progress,
      onOuter,
      onItem,
    });
    if (!hasObjects) throw new PathpackError("syntax", "this is not a paths.xml: its root element has no <objects>");
  } catch (error) {
    throw withDetails(error, { file });
  }
  for (const [index, link] of paths.links.entries()) {
    link.source = indices.get(ends[2 * index]) ?? -1;
    link.target = indices.get(ends[2 * index + 1]) ?? -1;
  }
  return paths;
}

// The parser's strings are slices, and each would keep its whole chunk of the file in memory.
function detached(text: string): string {
  return ` ${text}`.slice(1);
}

function guidOf({ attributes: { guid }, line }: XmlElement): string {
  if (guid) return detached(guid);
  throw wrongValue(undefined, "guid", "an attribute").with({ line });
}

function readNode(object: XmlElement, skip: (what: string) => void): GtaVListNode {
  const position = ["transform", "object", "position"].reduce(requiredChild, object);
  const [x, y, z] = inElement(position, () =>
    ["x", "y", "z"].map((axis) => parseDecimal(position.attributes[axis], axis)),
  );
  const node: GtaVListNode = { x, y, z, ...NODE_DEFAULTS, line: object.line };
  readAttributes(object, node, NODE_ATTRIBUTES, (name, value = "") => {
    if (plain(name) !== "streetname") skip(`node attribute ${quote(name)}`);
    else if (value !== "") Object.assign(node, { street: gtaVStreetHash(value), streetLabel: detached(value) });
  });
  return node;
}

function readAttributes<Key extends string>(
  object: XmlElement,
  into: Record<NoInfer<Key> | "flags", number>,
  meanings: Meanings<Key>,
  other: (name: string, value?: string) => void,
): void {
  for (const element of childOf(object, "attributes")?.children ?? []) {
    const { name = "", value } = element.attributes;
    const meaning = meanings.get(plain(name));
    inElement(element, () => {
      if (meaning === undefined) other(name, value);
      else if (typeof meaning === "string")
        into[meaning] = parseWholeIn(value, name, meaning === "width" ? -255 : 0, 255);
      else if (/^\s*(true|1)\s*$/i.test(value ?? "")) into.flags |= meaning;
      else if (!/^\s*(false|0)\s*$/i.test(value ?? "")) throw wrongValue(value, name, "true or false");
    });
  }
}
