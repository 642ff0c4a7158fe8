// Tiny towns, written entity by entity, for the cases that a generated city does not have.

import { encodePathBuffers, FORMAT_TAGS, PathElement } from "pathpack";
import { encodeColumns, loadCatalogue } from "pathpack/layout";
import { openSave } from "pathpack/save";
import { readTraffic } from "pathpack/traffic";
import { ascii, buildStream, i32, join, VERSION_1_4 } from "../save/build.js";

const { layouts } = await loadCatalogue();
const CONTEXT = { version: "1.4.2f1", formatTags: [...FORMAT_TAGS] };
const HEADER = join(VERSION_1_4, [2, FORMAT_TAGS.length, 0], ...FORMAT_TAGS.map(ascii));

/** A value is an object of dotted fields, a list of those for a buffer, or the bytes themselves. */
function stored(name, value) {
  const layout = layouts.find((candidate) => candidate.name === `Game.${name}`);
  const kind = { empty: 1, component: 2, buffer: 4 }[layout.kind ?? "component"];
  if (kind === 1 || value instanceof Uint8Array) return [layout.name, kind, kind === 1 ? undefined : value];
  const records = [value].flat();
  const columns = Object.fromEntries(
    Object.keys(records[0] ?? {}).map((key) => [key, records.map((each) => each[key])]),
  );
  const offsets = kind === 4 ? [0, records.length] : undefined;
  return [layout.name, kind, encodeColumns(layout, { length: records.length, offsets, columns }, CONTEXT)];
}

/** A straight line on flat ground. */
function curve([x0, z0], [x1, z1], height = 0) {
  const points = [..."abcd"].flatMap((point, at) => [
    [`bezier.${point}.x`, x0 + ((x1 - x0) * at) / 3],
    [`bezier.${point}.y`, height],
    [`bezier.${point}.z`, z0 + ((z1 - z0) * at) / 3],
  ]);
  return Object.fromEntries(points);
}

/** A step is a lane, or `[lane, from, to, flags]`. */
const stepOf = (step) => (Array.isArray(step) ? step : [step, 0, 1]);

export class Town {
  entities = [];
  names = [];
  systems = {};
  private nodes = new Map();

  add(components) {
    return this.entities.push(components) - 1;
  }

  junction([x, z]) {
    if (!this.nodes.has(`${x},${z}`))
      this.nodes.set(`${x},${z}`, this.add({ "Net.Node": { "position.x": x, "position.z": z } }));
    return this.nodes.get(`${x},${z}`);
  }

  /** Lanes join where their ends are at one point. */
  lane(from, to, owner = -1, components: object = { "Net.CarLane": {} }, height = 0) {
    const [start, end] = [from, to].map((point) => this.junction(point));
    const nodes = { "startNode.entity": start, "middleNode.entity": this.entities.length, "endNode.entity": end };
    return this.add({
      "Net.Lane": nodes,
      "Net.Curve": curve(from, to, height),
      "Common.Owner": { owner },
      ...components,
    });
  }

  /** With one lane, which runs forwards. */
  road(from, to, height = 0) {
    const ends = { start: this.junction(from), end: this.junction(to) };
    const road = this.add({ "Net.Edge": ends, "Net.Curve": curve(from, to, height), "Net.Road": {} });
    return { road, lane: this.lane(from, to, road, undefined, height) };
  }

  street(name, ...roads) {
    const street = this.add({ "Net.Aggregate": {}, "Net.AggregateElement": roads.map(({ road }) => ({ edge: road })) });
    return this.named(name, street);
  }

  named(name, entity) {
    if (name) this.names.push(join(i32(entity), ascii(name)));
    return entity;
  }

  pavement(from, to) {
    return this.lane(from, to, -1, { "Net.PedestrianLane": {} });
  }

  stop([x, z], name?, components = {}) {
    const place = { "position.x": x, "position.z": z };
    return this.named(name, this.add({ "Routes.TransportStop": {}, "Objects.Transform": place, ...components }));
  }

  /** A bus line. In `stops`, −1 is a waypoint that only shapes it. Each segment takes 10 s, along `lanes` if given. */
  line(number, stops, { name = "", lanes = [] } = {}) {
    const prefab = this.add({ "Prefabs.TransportLineData": { transportType: 0 } });
    const line = this.add({
      "Routes.TransportLine": {},
      "Routes.RouteNumber": { number },
      "Prefabs.PrefabRef": { prefab },
    });
    // Backwards, since only their indices give the order.
    const parts = [...stops.keys()]
      .reverse()
      .map((index) => {
        const stop = stops[index];
        const path = (lanes[index] ?? []).map((lane) => new PathElement(lane, [0, 1]));
        const segment = this.add({
          "Routes.Segment": { index },
          "Common.Owner": { owner: line },
          "Pathfind.PathInformation": { duration: 10 },
          "Pathfind.PathElement": encodePathBuffers([path]),
        });
        const waypoint = this.add({
          "Routes.Waypoint": { index },
          "Common.Owner": { owner: line },
          "Routes.Connected": stop >= 0 && { connected: stop },
          "Routes.Position": this.entities[stop]?.["Objects.Transform"],
        });
        return { segment, waypoint };
      })
      .reverse();
    return {
      line: this.named(name, line),
      waypoints: parts.map(({ waypoint }) => waypoint),
      segments: parts.map(({ segment }) => segment),
    };
  }

  /** The first step is the current lane, unless the person is in a vehicle. */
  person(steps, components = {}, laneFlags = 0) {
    const all = steps.map(stepOf);
    const [lane, now, end] = (!components["Creatures.CurrentVehicle"] && all.shift()) || [];
    return this.add({
      "Creatures.Human": {},
      "Creatures.HumanCurrentLane": lane >= 0 && {
        lane,
        "curvePosition.x": now,
        "curvePosition.y": end,
        flags: laneFlags,
      },
      "Pathfind.PathOwner": {},
      "Pathfind.PathElement": encodePathBuffers([
        all.map(([target, x, y, flags = 0]) => new PathElement(target, [x, y], flags)),
      ]),
      ...components,
    });
  }

  /** The first step is the current lane, the next `ahead` are the look-ahead, and the rest are the path. */
  car(steps, components = {}, ahead = 0) {
    const [[lane, now, end], ...rest] = steps.map(stepOf);
    const path = rest.slice(ahead).map(([target, x, y, flags = 0]) => new PathElement(target, [x, y], flags));
    return this.add({
      "Vehicles.Car": {},
      "Vehicles.CarCurrentLane": { lane, "curvePosition.x": now, "curvePosition.z": end },
      "Vehicles.CarNavigationLane": rest
        .slice(0, ahead)
        .map(([next, x, y]) => ({ lane: next, "curvePosition.x": x, "curvePosition.y": y })),
      "Pathfind.PathOwner": {},
      "Pathfind.PathElement": encodePathBuffers([path]),
      ...components,
    });
  }

  bytes() {
    const archetypes = this.entities.map((components) => ({
      count: 1,
      components: Object.entries(components).flatMap(([name, value]) => (value ? [stored(name, value)] : [])),
    }));
    return buildStream(archetypes, {
      header: HEADER,
      systems: { "Game.UI.NameSystem": join(i32(this.names.length), ...this.names), ...this.systems },
    });
  }

  save() {
    return openSave(this.bytes());
  }

  async traffic() {
    return readTraffic(await this.save());
  }
}
