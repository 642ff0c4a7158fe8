import { expect, it } from "vitest";
import { describePlace } from "../../src/base/finding.js";
import { parsePosition, search } from "../../src/view/page/model/search.js";
import { countOfKind, namingOf } from "../../src/view/page/model/subjects.js";
import { pathpack, projectFile } from "../support/command.js";
import { describeWithData, outsideData } from "../support/outside-data.js";
import { avenueScene } from "./avenue.js";
import { sceneOf } from "./packed-scene.js";

/** Each place as `check` prints it, and each `FILE:LINE` in its messages, that the search does not find. */
function unfoundNames(input) {
  const scene = sceneOf(input);
  const { findings } = JSON.parse(pathpack(["check", input, "--json"]).stdout);
  const names = findings.flatMap((finding) => [
    describePlace(finding),
    ...(finding.message.match(/\w+\.ipl:\d+/g) ?? []),
  ]);
  expect(names.length).toBeGreaterThan(0);
  return [...new Set(names)].filter((name) => name !== "" && search(scene, name).length === 0);
}

it.each([
  ["12,-3.5", [12, -3.5]],
  [" (195, −934, 30) ", [195, -934]],
  ["1,", undefined],
  ["528:3", undefined],
])("reads %j as a position", (text, position) => expect(parsePosition(text)).toEqual(position));

it.each([
  ["Entity 1003", "path 3"],
  ["car 1003", "path 3"],
  ["entity 1282, element 0", "path 282"],
  ["lane 11", "place 1"],
  ["origin 77", "place 6"],
  ["51", "road 1"],
  ["street 62", "street 2"],
  ["  LONG  avenue", "street 0"],
  ["lane", "street 1,street 2"],
  ["stuck", "finding 0"],
  ["house 77", ""],
  ["Konigstrasse", "street 4"],
  ["KOENIG", "street 4"],
  ["Gravel Road near 250, -300", "road 3"],
  ["Road 51, near 200, 0", "road 1"],
  ["bus depot", "place 6"],
  ["Jam of 2 vehicles", "jam 0"],
])("finds %j in a save", (query, found) => {
  expect(String(search(avenueScene(), query).map(({ kind, index }) => `${kind} ${index}`))).toBe(found);
});

it("finds each thing of the example city by the title that the page gives it", () => {
  const scene = sceneOf(projectFile("corpus/samples/city.cok"));
  const kinds = ["place", "road", "street", "path", "group", "jam", "line", "stop"];
  const unfound = kinds.flatMap((kind) => {
    const count = countOfKind(scene, kind);
    expect(count).toBeGreaterThan(0);
    // From the end, where the places that are no lanes are.
    const titles = Array.from(
      { length: Math.min(count, 60) },
      (_, at) => namingOf(scene, { kind, index: count - 1 - at }).title,
    );
    return titles.filter(
      (title) => title !== "No target" && !search(scene, title).some((found) => namingOf(scene, found).title === title),
    );
  });
  expect(unfound).toEqual([]);
});

it("finds every place that check prints for a GTA V mod", () => {
  expect(unfoundNames(projectFile("corpus/samples/gta-v/mod"))).toEqual([]);
});

describeWithData("real data", () => {
  it("finds every place that check prints for Vice City", () => {
    expect(unfoundNames(outsideData("gta3-vc", "vc-stock", "paths.ipl"))).toEqual([]);
  });
});
