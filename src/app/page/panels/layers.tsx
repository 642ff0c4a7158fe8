// The Files tab: GTA's layers, and what `info` says of them.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { plural } from "../../../base/wording.js";
import { usePage } from "../../../view/page/model/page-context.js";
import { IconButton } from "../../../view/page/parts/icons.js";
import { ListSection } from "../../../view/page/parts/lists.js";
import type { ChosenLayer } from "../../protocol.js";
import { chosenOf } from "../choice.js";
import { Chooser } from "../files.js";
import { Printout } from "../printout.js";
import { useAbout } from "./about.js";
import { useSource } from "./source.js";

export function FilesPanel({ mayStart }: { mayStart: boolean }): JSX.Element {
  const { chosen, network, onOpen, onAdd } = useSource();
  const { layers } = chosen;
  const [about, status] = useAbout(mayStart);
  const change = (changed: ChosenLayer[]): void => onOpen({ chosen: chosenOf(changed), network, tab: "Files" });
  const move = (from: number, to: number): void => change(layers.toSpliced(from, 1).toSpliced(to, 0, layers[from]));
  const rows = layers.map(({ name, files }, at) => (
    <li key={name} class="layer">
      <span class="name">
        {name} <small>{plural(files.length, "file")}</small>
      </span>
      {at < layers.length - 1 && <IconButton icon="up" label={`Move ${name} up`} onClick={() => move(at, at + 1)} />}
      {at > 0 && <IconButton icon="down" label={`Move ${name} down`} onClick={() => move(at, at - 1)} />}
      {layers.length > 1 && (
        <IconButton icon="close" label={`Remove ${name}`} onClick={() => change(layers.toSpliced(at, 1))} />
      )}
    </li>
  ));
  return (
    <>
      <ListSection title="Files that are open">
        {layers.length > 1 && (
          <p class="aside">An upper one replaces what lies below it, so the map belongs at the bottom.</p>
        )}
        <ul>{rows.reverse()}</ul>
        <div class="buttons">
          <Chooser kind="folder" class="button" onChoose={onAdd}>
            Add a mod's folder
          </Chooser>
          <Chooser kind="files" class="button" onChoose={onAdd}>
            Add files
          </Chooser>
          {usePage().extras.otherMap}
        </div>
      </ListSection>
      <ListSection title="Figures">
        {status}
        {about && <Printout text={about.lines.join("\n")} />}
      </ListSection>
    </>
  );
}

/** A drop may have been meant to replace the map, so it says what happened and offers that. */
export function AddedNotice({ added }: { added: readonly ChosenLayer[] }): JSX.Element | null {
  const { chosen, onOpen } = useSource();
  const [isDismissed, setDismissed] = useState(false);
  if (isDismissed) return null;
  return (
    <div class="notice added" role="status">
      <p>
        Added <b>{added.map(({ name }) => name).join(", ")}</b>{" "}
        {added.includes(chosen.layers[0]) ? "underneath" : "on top"}.
      </p>
      <button type="button" class="link" onClick={() => onOpen({ chosen: chosenOf(added) })}>
        Open it alone
      </button>
      <IconButton icon="close" label="Dismiss" onClick={() => setDismissed(true)} />
    </div>
  );
}
