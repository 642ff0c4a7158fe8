import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { pointOnCurve } from "../../src/graph/curve.js";
import { strokesOf } from "../../src/view/draw/strokes.js";
import { countedPaths, passing } from "../../src/view/draw/usage.js";
import { Viewport } from "../../src/view/draw/viewport.js";
import { pick } from "../../src/view/page/map/pick.js";
import { placesOfSubject } from "../../src/view/page/model/subjects.js";
import { shapeOfPlace } from "../../src/view/scene.js";
import { projectFile } from "../support/command.js";
import { describeWithData, outsideData } from "../support/outside-data.js";
import { sceneOf } from "./packed-scene.js";

it("opens a lane of the top colour, wherever on such a lane the click lands", () => {
  const scene = sceneOf(projectFile("corpus/samples/city.cok"));
  const strokes = strokesOf(scene);
  const brightest = [...strokes.at(-1).links];
  const view = Viewport.fitting(scene.frame, 900, 700, 30);
  const opened = brightest.flatMap((link) =>
    [0.1, 0.5, 0.9].map((along) => {
      const [x, y] = pointOnCurve(shapeOfPlace(scene, link), along);
      const aim = { left: Math.round(view.left(x)), top: Math.round(view.top(y)), reach: 8, slack: 4 };
      return pick(scene, { strokes, marks: [], jams: [] }, view, aim).via;
    }),
  );
  expect(opened.length).toBeGreaterThan(10);
  expect(opened.filter((link) => !brightest.includes(link))).toEqual([]);
});

describeWithData("Millbrook's map", () => {
  const town = (ending) => outsideData("cs2", "towns", `millbrook.${ending}`);
  const answers = () => JSON.parse(readFileSync(town("json"), "utf8"));

  it("has each road's trips, and those who are on it now", () => {
    const scene = sceneOf(town("cok"));
    const counted = countedPaths(scene.paths, scene.paths.hiddenOwners);
    const figuresOf = ({ road }) => {
      const places = placesOfSubject(scene, { kind: "road", index: scene.roads.entities.indexOf(road) });
      const { paths, elements } = passing(scene.paths, counted, places);
      return [road, paths.length, paths.filter((path, at) => elements[at] === scene.paths.offsets[path]).length];
    };
    const { roads } = answers();
    expect(roads.map(figuresOf)).toEqual(roads.map(({ road, trips, now }) => [road, trips, now]));
  });

  it("frames the roads, and draws nothing that lies far from them", () => {
    const { frame, graph } = sceneOf(town("cok"));
    const ends = answers().roads.flatMap(({ ends }) => ends);
    const [easts, norths] = [0, 1].map((axis) => ends.map((end) => end[axis]));
    const sides = [Math.min(...easts), Math.min(...norths), Math.max(...easts), Math.max(...norths)];
    for (const [side, key] of ["minX", "minY", "maxX", "maxY"].entries())
      expect(Math.abs(frame[key] - sides[side])).toBeLessThan(30);
    expect(Math.max(...graph.links.curves.map(Math.abs))).toBeLessThan(Math.max(...sides.map(Math.abs)) + 30);
  });
});
