import fc from "fast-check";
import { buildPathGraph } from "pathpack/graph";
import { expect, it } from "vitest";
import { packScene, unpackScene } from "../../src/view/payload.js";
import { avenueScene } from "./avenue.js";

const roundTrip = (scene) => unpackScene(packScene(scene));

it("gives back a save's scene, apart from its nodes", () => {
  const { graph, ...scene } = avenueScene();
  const { graph: back, ...rest } = roundTrip({ ...scene, graph });
  expect(rest).toEqual(scene);
  expect([back.links.ids, back.links.networks, back.nodes.count]).toEqual([graph.links.ids, graph.links.networks, 0]);
});

it("gives back a GTA scene whole, also where a number has the name of a column", () => {
  const nodes = [0.1, 1e7].map((x) => ({ position: [x, -x, 3], name: "storedAs", flags: 2 ** 31, numbers: { x } }));
  const scene = {
    title: "",
    subtitle: "",
    marks: [],
    graph: buildPathGraph(nodes, [{ from: 1, to: 0, id: -(2 ** 31) }]),
  };
  expect(roundTrip(scene)).toEqual(scene);
});

it("keeps entities and places exactly, deltas to 0.0001 or exactly, and curves to 2 cm", () => {
  const step = fc.tuple(fc.nat(40), fc.oneof(fc.constantFrom(0, 1), fc.float({ min: 0, max: 1 }), fc.float()));
  const coordinates = fc.array(fc.float({ min: -20_000, max: 20_000, noNaN: true }), { minLength: 72, maxLength: 72 });
  const property = fc.property(fc.array(step), fc.int32Array(), coordinates, (steps, entities, curves) => {
    const scene = avenueScene();
    scene.graph.links.curves.set(curves);
    const [places, x] = [Int32Array.from(steps, ([place]) => place), Float32Array.from(steps, ([, delta]) => delta)];
    const { paths, graph } = roundTrip({ ...scene, paths: { ...scene.paths, places, entities, x } });
    expect([paths.places, paths.entities]).toEqual([places, entities]);
    for (const [at, delta] of x.entries()) {
      if (delta >= 0 && delta <= 1) expect(Math.abs(paths.x[at] - delta)).toBeLessThan(1e-4);
      else expect(paths.x[at]).toBe(delta);
    }
    const errors = curves.map((value, at) => (at % 3 === 2 ? 0 : Math.abs(graph.links.curves[at] - value)));
    expect(Math.max(...errors)).toBeLessThan(0.02);
  });
  fc.assert(property);
});
