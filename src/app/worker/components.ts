import { messageWithFlags } from "../../formats/flag-advice.js";
import { inspectEntity } from "../../save/inspect/inspect.js";
import type { Save } from "../../save/save.js";
import type { Component } from "../protocol.js";

/** As `inspect` gives them, without its search of the whole save for references. */
export async function componentsOf(save: Save, entity: number): Promise<Component[]> {
  const { components, names } = await inspectEntity(save, entity, { referrers: false });
  return components.map(({ name, enabled, fields, problem }) => ({
    name,
    fields: fields.map(({ path, text, entity: other = -1 }) => [
      path,
      other in names ? `${names[other]} (${text})` : text,
    ]),
    remark: problem ? messageWithFlags(problem) : enabled === false ? "disabled" : undefined,
  }));
}
