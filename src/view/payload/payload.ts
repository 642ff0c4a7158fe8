// A scene as bytes: the length of its JSON, the JSON, then the streams of its columns.

import { concatBytes, viewOf } from "../../base/bytes.js";
import { buildPathGraph } from "../../graph/graph.js";
import type { Scene } from "../scene.js";
import { type ColumnCodec, curves, fractions, integers, places } from "./columns.js";
import { VarintReader, VarintWriter } from "./varints.js";

const PLAIN_TYPES = { Uint8Array, Uint32Array, Float32Array, Float64Array };
const CODECS: Record<string, ColumnCodec<Int32Array | Float32Array>> = { integers, places, curves, fractions };
/** By the column's key in the scene. */
const SPECIAL_COLUMNS = new Map(Object.entries({ places: "places", curves: "curves", x: "fractions", y: "fractions" }));

/** Stands for a column in the JSON. */
interface Stored {
  /** One of CODECS or PLAIN_TYPES. */
  storedAs: string;
  length: number;
  unit: number;
  streams: [offset: number, size: number][];
}

/** Steps to a world unit. A large city is stored to the nearest quarter metre, to keep its page small. */
function unitFor({ graph }: Scene): number {
  return graph.links.count > 200_000 ? 4 : 100;
}

export function packScene(scene: Scene): Uint8Array {
  const unit = unitFor(scene);
  const body: Uint8Array[] = [];
  let offset = 0;
  const stored = (storedAs: string, length: number, streams: Uint8Array[]): Stored => {
    body.push(...streams);
    const place = ({ length: size }: Uint8Array): [number, number] => {
      offset += size;
      return [offset - size, size];
    };
    return { storedAs, length, unit, streams: streams.map(place) };
  };
  const json = JSON.stringify(withoutUnusedColumns(scene), (key, value: unknown) => {
    if (!ArrayBuffer.isView(value)) return value;
    const column = value as Int32Array;
    const name = SPECIAL_COLUMNS.get(key) ?? (value instanceof Int32Array ? "integers" : undefined);
    if (!name || value instanceof Float64Array) {
      const [type] = Object.entries(PLAIN_TYPES).find(([, Type]) => value instanceof Type) ?? ["Uint8Array"];
      return stored(type, column.length, [new Uint8Array(column.buffer, column.byteOffset, column.byteLength)]);
    }
    const writers = Array.from({ length: CODECS[name].streams }, () => new VarintWriter());
    CODECS[name].write(column, writers, unit);
    return stored(
      name,
      column.length,
      writers.map(({ bytes }) => bytes),
    );
  });
  const text = new TextEncoder().encode(json);
  const bytes = concatBytes([new Uint8Array(4), text, ...body]);
  viewOf(bytes).setUint32(0, text.length, true);
  return bytes;
}

export function unpackScene(bytes: Uint8Array): Scene {
  const start = 4 + viewOf(bytes).getUint32(0, true);
  return JSON.parse(new TextDecoder().decode(bytes.subarray(4, start)), (_, value: Stored | null) => {
    if (!value?.storedAs) return value;
    const { storedAs, length, unit } = value;
    const streams = value.streams.map(([offset, size]) => bytes.subarray(start + offset, start + offset + size));
    const readers = streams.map((stream) => new VarintReader(stream));
    if (storedAs in CODECS) return CODECS[storedAs].read(length, readers, unit);
    return new PLAIN_TYPES[storedAs as keyof typeof PLAIN_TYPES](new Uint8Array(streams[0]).buffer);
  });
}

/** The page draws a save's lanes from their curves alone. */
function withoutUnusedColumns(scene: Scene): Scene {
  if (!scene.paths) return scene;
  const { nodes, links } = buildPathGraph([], []);
  const { count, ids, networks, forward, backward, curves } = scene.graph.links;
  return { ...scene, graph: { nodes, links: { ...links, count, ids, networks, forward, backward, curves } } };
}
