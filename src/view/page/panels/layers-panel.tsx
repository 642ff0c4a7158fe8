import type { JSX } from "preact";
import { colourChoices } from "../../draw/strokes.js";
import { usePage } from "../model/page-context.js";
import { ListSection } from "../parts/lists.js";
import { NetworkFilter, OwnerFilter, toggled } from "./filters.js";

export function LayersPanel(): JSX.Element {
  const { scene, settings, change } = usePage();
  const { paths, grid, marks, jams, labels } = scene;
  const choices = colourChoices(scene);
  const layers = Object.entries({
    names: labels?.length && "names of streets and districts",
    travellers: paths && "travellers, when zoomed in",
    nodes: !paths && "nodes",
    arrows: "one-way arrows",
    grid: grid && "grid squares",
    jams: jams?.length && "jams",
    findings: marks.length && "findings",
  }).filter(([, label]) => label);
  return (
    <>
      {choices.length > 0 && (
        <ListSection title="Colour by">
          <select
            aria-label="Colour by"
            value={settings.flag ?? ""}
            onChange={({ currentTarget }) => change({ flag: currentTarget.value || undefined })}
          >
            <option value="">{paths ? "trips" : "network"}</option>
            {choices.map(([label, names]) => (
              <optgroup key={label} label={label}>
                {names.map((name) => (
                  <option key={name} value={name}>
                    {name}
                  </option>
                ))}
              </optgroup>
            ))}
          </select>
        </ListSection>
      )}
      {Boolean(paths?.hiddenOwners?.length) && (
        <ListSection title="Paths that are not traffic">
          <OwnerFilter ofTraffic={false} />
        </ListSection>
      )}
      {paths && (
        <ListSection title="Networks">
          <NetworkFilter />
        </ListSection>
      )}
      <ListSection title="Show">
        {layers.map(([name, label]) => (
          <label key={name} class="check">
            <input
              type="checkbox"
              name={name}
              checked={!settings.hidden.includes(name)}
              onChange={() => change({ hidden: toggled(settings.hidden, name) })}
            />
            {label}
          </label>
        ))}
      </ListSection>
    </>
  );
}
