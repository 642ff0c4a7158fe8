// The map of an opened file, with all that only the file itself can add.

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { MapPage } from "../../view/page/map-page.js";
import type { Extras } from "../../view/page/model/page-context.js";
import { Icon } from "../../view/page/parts/icons.js";
import type { CheckOutcome, Chosen, OpenedMap } from "../protocol.js";
import type { Choice } from "./choice.js";
import { ask, JobStatus, useJob } from "./job.js";
import { FilesPanel, SavePanel } from "./panels/about.js";
import { type ComparedSaves, ComparePanel } from "./panels/compare.js";
import { ComponentList } from "./panels/components.js";
import { DownloadTable } from "./panels/download-table.js";
import { MendPanel } from "./panels/mend.js";
import { SourceContext } from "./panels/source.js";

interface Props extends Choice {
  readonly opened: OpenedMap;
  readonly status: ComponentChildren;
  onOpen(choice: Choice): void;
  onClose(): void;
}

export function Workspace({ chosen, earlier, opened, status, onOpen, onClose }: Props): JSX.Element {
  const { isSave } = opened;
  const checking = useJob<CheckOutcome>();
  const comparing = useJob<ComparedSaves>();
  const check = (): void => checking.start("Checking", (onStep) => ask("check", [chosen], onStep));
  const compareWith = (other: Chosen): void =>
    comparing.start("Comparing", async (onStep) => ({
      earlier: other,
      ...(await ask("compare", [chosen, other], onStep)),
    }));
  // After the map is on screen, which these would only delay.
  useEffect(() => {
    if (earlier) compareWith(earlier);
    check();
  }, []);

  // Another empty list would have the map drawn again for nothing.
  const marks = checking.result?.marks.length ? checking.result.marks : opened.scene.marks;
  const changes = comparing.result?.changes;
  const scene = useMemo(() => ({ ...opened.scene, marks, changes }), [marks, changes]);
  const isChecked = checking.result !== undefined || checking.failure !== undefined;
  const extras: Extras = {
    status,
    actions: (
      <button type="button" class="button small" onClick={onClose}>
        <Icon name="folder" /> Open
      </button>
    ),
    aboveTraffic: (
      <ComparePanel
        job={comparing}
        onEarlier={compareWith}
        onLater={(later) => onOpen({ chosen: later, earlier: chosen })}
      />
    ),
    aboveFindings: checking.result ? (
      <MendPanel checked={checking.result} />
    ) : (
      <JobStatus job={checking} retry={check} />
    ),
    remedyOf: (rule) => checking.result?.remedies[rule],
    tabs: [
      isSave
        ? { name: "Save", content: <SavePanel mayStart={isChecked} /> }
        : { name: "Files", content: <FilesPanel mayStart={isChecked} notes={scene.notes} onOpen={onOpen} /> },
    ],
    Components: ComponentList,
    Download: DownloadTable,
  };
  return (
    <SourceContext.Provider value={{ chosen, isSave, earlier: comparing.result?.earlier }}>
      <MapPage scene={scene} extras={extras} />
    </SourceContext.Provider>
  );
}
