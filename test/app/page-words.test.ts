import { expect, it } from "vitest";
import { inPageWords } from "../../src/app/worker/page-words.js";
import { spellFlag } from "../../src/formats/flag-advice.js";
import { otherNetworkGap } from "../../src/formats/gta-options.js";
import { noLayoutGap } from "../../src/save/unread.js";
import { pathpack, projectFile } from "../support/command.js";

const remedyFor = (assembly) => noLayoutGap({ name: "Booth", assembly }, { asked: false, spell: spellFlag }).remedy;
const remedyOfLoneMod = () =>
  JSON.parse(pathpack(["check", projectFile("corpus/samples/gta-v/mod"), "--json"]).stdout).unread[0].remedy;

// The advice is the command's own, so that a change of its wording cannot pass the page by.
it.each([
  ["a game's component", () => remedyFor("Game"), /^drop Game.dll on this page, from Cities2_Data[^-]*$/],
  ["a mod's component", () => remedyFor("Tolls"), /^drop the mod's DLL on this page$/],
  ["the other network", () => otherNetworkGap("Cayo Perico", "island").remedy, /^the Files tab shows it$/],
  ["a mod without its map", remedyOfLoneMod, /drop that folder on this page too$/],
  ["what the page cannot do", () => "--game iii changes that", /\(only in the pathpack command\)$/],
])("words the advice on %s for the page", (_, advice, expected) => {
  expect(inPageWords(advice())).toMatch(expected);
});
