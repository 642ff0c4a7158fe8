import type { ImportedLayouts } from "../../csharp/import.js";
import type { ComponentLayout, FieldType } from "../../layout/definition.js";

/** The layouts, with `adjustedWhen` always true for each field that their source does not keep as it was read. */
export function markNotKept({ layouts, notKept }: Pick<ImportedLayouts, "layouts" | "notKept">): ComponentLayout[] {
  function mark(type: FieldType, inherited: readonly string[]): FieldType {
    if (typeof type === "string") return type;
    if ("list" in type) return { ...type, list: mark(type.list, inherited) };
    if ("block" in type) return { ...type, block: mark(type.block, inherited) };
    if (!("fields" in type)) return type;
    const paths = [...inherited, ...(notKept.get(type.name ?? "") ?? []).map(({ field }) => field)];
    const fields = type.fields.map((field) => {
      const below = paths.flatMap((path) =>
        path.startsWith(`${field.name}.`) ? path.slice(field.name.length + 1) : [],
      );
      return {
        ...field,
        type: mark(field.type, below),
        ...(paths.includes(field.name) && { adjustedWhen: { all: [] } }),
      };
    });
    return { ...type, fields };
  }
  return layouts.map((layout) => mark(layout, []) as ComponentLayout);
}
