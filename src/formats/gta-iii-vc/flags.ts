// The flags of the files of GTA III and Vice City. Every command loads this, so it stays light.

import type { SourceLine } from "../../gta/iii-vc/findings.js";
import { GROUP_GAMES, GROUP_NODE_FLAGS } from "../../gta/iii-vc/group.js";
import { regionFlag } from "../gta-options.js";
import { badValue, choiceOf, flagBits, limitOption, READING_COMMANDS, repeated, single, toggle } from "../options.js";

export const NODE_EDIT_FLAGS = {
  join: repeated(
    "--join <FILE:LINE>",
    "join this open external with the near miss that check names",
    ["patch"],
    parsePlace,
  ),
  region: regionFlag(),
  setFlags: flagBits(
    "--set-flags <FLAGS>",
    "set flags of the selected nodes, such as SwitchedOff to close a road",
    GROUP_NODE_FLAGS,
  ),
  clearFlags: flagBits("--clear-flags <FLAGS>", "clear flags of the selected nodes", GROUP_NODE_FLAGS),
};
export const GTA_III_VC_FLAGS = {
  game: single(
    "--game <GAME>",
    "iii or vc, for GTA text that could be either",
    [...READING_COMMANDS, "encode"],
    choiceOf(GROUP_GAMES),
  ),
  paths: single("--paths <FILE>", "the edited output of decode", ["patch"]),
  allowLoss: toggle("--allow-loss", "let --paths remove many groups or pass over files, or --join break other joins", [
    "patch",
  ]),
  ...NODE_EDIT_FLAGS,
  limits: limitOption("nodes and the others that info lists, input-size, input-lines, input-groups"),
};

function parsePlace(option: string, text: string): SourceLine {
  const [, file, line] = /^(.+):(\d+)$/.exec(text) ?? [];
  if (line === undefined) throw badValue(option, text, "FILE:LINE, as check gives it");
  return { file, line: Number(line) };
}
