// An input is a function of the seed and its number alone, so any one can be made again.

import { Random } from "../../dist/generate/random.js";
import { corpusFiles } from "./corpus.js";
import { plantedFaults } from "./planted-faults.js";
import { TARGETS } from "./targets/index.js";

function damagedInputs({ seed, runs, only }) {
  const wheel = TARGETS.filter(({ name }) => name.startsWith(only ?? "")).flatMap((target) =>
    Array(target.weight).fill(target),
  );
  if (wheel.length === 0) throw new Error(`no parser's name starts with ${only}`);
  return {
    length: runs,
    at(index) {
      const random = new Random(seed, `${index}`);
      const target = wheel[index % wheel.length];
      const bytes = target.damage(random.pick(target.seeds), random);
      return { target, bytes, command: random.pick(target.commands), portable: random.chance(0.1) };
    },
  };
}

/** Every command on every seed, undamaged. */
function seedInputs() {
  return TARGETS.flatMap((target) =>
    target.seeds.flatMap((seed) =>
      target.commands.map((command) => ({ target, bytes: target.bytesOf(seed), command })),
    ),
  );
}

/** Every command on every file of corpus/hostile, whose folders are named after the targets. */
function hostileInputs({ only, commands = "" }) {
  return [...corpusFiles("hostile")]
    .filter(([file]) => new RegExp(only).test(file))
    .flatMap(([file, bytes]) => {
      const target = TARGETS.find(({ name }) => file.startsWith(`${name}/`));
      return (
        target?.commands
          .filter((command) => command.startsWith(commands))
          .map((command) => ({ target, bytes, command, file })) ?? []
      );
    });
}

export const SOURCES = { damagedInputs, seedInputs, hostileInputs, plantedFaults };
