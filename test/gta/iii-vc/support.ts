import { readFileSync } from "node:fs";
import { buildGroupWorld, checkGroupWorld, readPathSections } from "pathpack/gta";
import { projectFile } from "../../support/command.js";

export const sample = (path) => projectFile(`corpus/samples/gta-iii-vc/${path}`);
export const VC = sample("vc/paths.ipl");
export const IDE = sample("iii/data/maps/town/town.ide");
export const IPL = sample("iii/data/maps/town/town.ipl");
export const textOf = (path) => readFileSync(path, "latin1");
export const latin1 = (text) => Buffer.from(text, "latin1");

/** Thirteen lines: the header, the given nodes, and padding. */
export function group(header, ...nodes) {
  const padding = /^\d/.test(header) ? "0, -1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1" : "0, -1, 0, 0, 0, 0, 0, 1, 1";
  return [header, ...nodes, ...Array(12 - nodes.length).fill(padding)].join("\n");
}

export const section = (...groups) => `path\n${groups.join("\n")}\nend\n`;

/** Vice City node lines, in world units. */
export const internal = (next, x, y, { z = 0, flags = 0, width = 0 } = {}) =>
  `2, ${next}, 0, ${x * 16}, ${y * 16}, ${z * 16}, ${width}, 1, 1, 1, ${flags}, 1`;
export const external = (next, x, y, { z = 0, lanes = "1, 1" } = {}) =>
  `1, ${next}, 0, ${x * 16}, ${y * 16}, ${z * 16}, 0, ${lanes}, 1, 0, 1`;

/** A road of one node, whose only external is at x, y. */
export const stub = (x, y, options = {}) => group("1, -1", internal(-1, x, y + 10), external(0, x, y, options));

export const worldOf = (files, options = {}) =>
  buildGroupWorld(
    Object.entries(files).map(([name, text]) => readPathSections(text, { name, recover: true })),
    options,
  );

export const rulesOf = (findings) => findings.map(({ severity, rule, line }) => `${severity} ${rule} ${line}`);
export const checked = (files, limits = {}) => rulesOf(checkGroupWorld(worldOf(files), limits));

/** Groups without the lines that they were read from. */
export const valuesOf = (groups) =>
  JSON.parse(JSON.stringify(groups, (key, value) => (key === "line" ? undefined : value)));
