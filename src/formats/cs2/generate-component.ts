// Random rows of one component: as a raw file, or on the travellers of a generated town.

import fc from "fast-check";
import { type ArbitraryOptions, arbitraryOf } from "../../layout/arbitrary.js";
import type { ComponentLayout } from "../../layout/definition.js";
import { framed } from "../../layout/raw.js";
import { encodeRows } from "../../layout/to-binary.js";
import type { RecordValue } from "../../layout/value.js";
import { addComponent, addSystem } from "../../save/mods/add.js";
import { PATH_OWNER } from "../../save/paths/names.js";
import { saveToBytes } from "../../save/rewrite.js";
import { openSave, type Save } from "../../save/save.js";
import { collect } from "../content.js";
import { libraryFor } from "../csharp/library.js";
import { withAssemblies } from "../csharp/projects.js";
import { SAVE_NAME } from "../endings.js";
import type { OutputFile, Request } from "../format.js";
import { flagsOf } from "./flags.js";
import { GENERATE_FLAGS, generateFiles } from "./generate.js";
import { contextFrom, rawLayoutFor } from "./raw/context.js";

type Flags = Pick<Request, "options" | "host">;

export async function generateComponent(output: string, flags: Flags): Promise<OutputFile[]> {
  const given = flags.options.of(GENERATE_FLAGS);
  const { seed = 1, framing, count = framing === "elements" ? 1 : 100 } = given;
  if (SAVE_NAME.test(output)) return inTown(output, flags, seed);

  const layout = await rawLayoutFor(flags);
  const context = contextFrom(layout, flags, given.gameVersion, given.formatTags);
  const bytes = encodeRows(layout, randomRows(layout, context, count, seed), context);
  return [{ path: output, content: framed(layout, bytes, count, framing) }];
}

async function inTown(output: string, flags: Flags, seed: number): Promise<OutputFile[]> {
  const { component = "", layouts: paths = [] } = flagsOf(flags);
  const found = (await libraryFor(flags)).find(component);
  const [layout] = (await withAssemblies({ layouts: [found] }, paths, flags.host)).layouts;
  const [town, ...beside] = generateFiles(output, flags.options, flags.host);
  const save = await openSave(await collect(town.content), { codecs: flags.host.codecs });

  // The game finds a type by its assembly, which is usually named like the first word of the namespace.
  // Built-in layouts are known by their `fields` array, and refused in a newer save. A copy of it is not.
  const named = { ...layout, fields: [...layout.fields], assembly: layout.assembly ?? layout.name.split(".")[0] };
  return [{ path: output, content: await saveToBytes(await withRandomRows(save, named, seed)) }, ...beside];
}

function withRandomRows(save: Save, layout: ComponentLayout, seed: number): Promise<Save> {
  const options = { ...save.context, entityCount: save.entityCount };
  if (layout.kind === "system") return addSystem(save, layout, randomRows(layout, options, 1, seed)[0][0]);
  const archetypes = save
    .archetypesWith(PATH_OWNER)
    .filter(({ components }) => components.every(({ name }) => name !== layout.name));
  const entities = archetypes.flatMap(({ firstEntity, entityCount }) =>
    Array.from({ length: entityCount }, (_, row) => firstEntity + row),
  );
  const values = layout.kind === "empty" ? [] : randomRows(layout, options, entities.length, seed);
  const rows = values.map((row, index) => ({ entity: entities[index], values: row }));
  return addComponent(save, layout, { archetypes, rows });
}

function randomRows(layout: ComponentLayout, options: ArbitraryOptions, count: number, seed: number): RecordValue[][] {
  const record = arbitraryOf(layout, options);
  const row = layout.kind === "buffer" ? fc.array(record, { maxLength: 8 }) : fc.tuple(record);
  return fc.sample(row, { numRuns: count, seed, unbiased: true });
}
