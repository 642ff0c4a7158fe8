// Values to call the library with. Each is right for some parameter, and wrong for most.

import { readFileSync } from "node:fs";
import { BinaryReader, BinaryWriter, decodePathBuffers, PathInformation, Version } from "pathpack";
import { findRoute } from "pathpack/graph";
import { buildGroupWorld, gtaVGraph, readGtaVPathsIpl, readPathSections, readYnd, yndNetworks } from "pathpack/gta";
import { defineLayout } from "pathpack/layout";
import { generateSave, openSave, readPaths } from "pathpack/save";
import { graphScene } from "pathpack/view";
import { collect } from "../../src/formats/content.js";
import { projectFile } from "../support/command.js";

const sample = (path) => new Uint8Array(readFileSync(projectFile(`corpus/samples/${path}`)));
const onePath = Uint8Array.of(1, 0, 0, 0, 7, 0, 0, 0, 0x10, 0);
const save = await openSave(await collect(generateSave({ paths: 4 })));
const paths = await readPaths(save);
const square = readYnd(sample("gta-v/map/nodes528.ynd"), { number: 528 });
const [network] = yndNetworks([square]);
const list = readGtaVPathsIpl(sample("gta-v/paths.ipl"));
const file = readPathSections(sample("gta-iii-vc/vc/paths.ipl"), { name: "paths.ipl" });
const world = buildGroupWorld([file]);
const graph = gtaVGraph(list);
const route = findRoute(graph, [0, 0], [50, 50]);

/** By the names that a failure shows. Made anew for each call where a call can change them. */
export const ARGUMENTS = {
  undefined: () => undefined,
  null: () => null,
  1: () => 1,
  "-1.5": () => -1.5,
  "1n": () => 1n,
  '"text"': () => "no such name",
  true: () => true,
  "{}": () => ({}),
  "[]": () => [],
  "[null]": () => [null],
  "[{}]": () => [{}],
  "() => {}": () => () => {},
  bytes: () => onePath.slice(),
  version: () => Version.current,
  reader: () => new BinaryReader(onePath),
  writer: () => new BinaryWriter(),
  buffers: () => decodePathBuffers(onePath),
  "[information]": () => [new PathInformation()],
  layout: () => defineLayout("Sample", { count: "i32" }),
  save: () => save,
  paths: () => paths,
  square: () => square,
  network: () => network,
  list: () => list,
  file: () => file,
  "[file]": () => [file],
  world: () => world,
  graph: () => graph,
  route: () => route,
  scene: () => graphScene(graph, { title: "Sample" }),
};
