// The map of an opened file, with all that only the file itself can add.

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { MapPage } from "../../view/page/map-page.js";
import type { Extras } from "../../view/page/model/page-context.js";
import { Icon } from "../../view/page/parts/icons.js";
import type { CheckOutcome, Chosen, ChosenFile, OpenedMap } from "../protocol.js";
import type { Choice } from "./choice.js";
import { ask, JobStatus, useJob } from "./job.js";
import { SavePanel } from "./panels/about.js";
import { type ComparedSaves, ComparePanel } from "./panels/compare.js";
import { ComponentList } from "./panels/components.js";
import { GameDllRequest } from "./panels/dlls.js";
import { DownloadTable } from "./panels/download-table.js";
import { AddedNotice, FilesPanel } from "./panels/layers.js";
import { MendPanel } from "./panels/mend.js";
import { DeepCheck } from "./panels/rescue.js";
import { SourceContext } from "./panels/source.js";

interface Props extends Choice {
  readonly opened: OpenedMap;
  readonly status: ComponentChildren;
  readonly isCovered: boolean;
  onOpen(choice: Choice): void;
  onAdd(files: ChosenFile[]): void;
  onChooseOther(): void;
}

export function Workspace(props: Props): JSX.Element {
  const { chosen, earlier, network, added, opened, status, isCovered, onOpen, onAdd, onChooseOther } = props;
  const { isSave } = opened;
  const checking = useJob<CheckOutcome>();
  const comparing = useJob<ComparedSaves>();
  const [isDeep, setDeep] = useState(props.isDeep);
  const check = (): void => checking.start("Checking", (onStep) => ask("check", [chosen, { network, isDeep }], onStep));
  const compareWith = (other: Chosen): void =>
    comparing.start("Comparing", async (onStep) => ({
      earlier: other,
      ...(await ask("compare", [chosen, other], onStep)),
    }));
  // After the map is on screen, which these would only delay.
  useEffect(() => {
    if (earlier) compareWith(earlier);
  }, []);
  useEffect(check, [isDeep]);

  const scene = useMemo(() => {
    const { marks, remedies } = checking.result ?? opened.scene;
    // Another empty list would have the map drawn again for nothing.
    return { ...opened.scene, marks: marks.length > 0 ? marks : opened.scene.marks, remedies };
  }, [checking.result]);
  const isChecked = checking.result !== undefined || checking.failure !== undefined;
  const { otherMap } = scene;
  const gameDllRequest = opened.outdatedBuild && <GameDllRequest build={opened.outdatedBuild} />;
  const extras: Extras = {
    status: (
      <>
        {status}
        {added && <AddedNotice added={added} />}
      </>
    ),
    actions: (
      <button type="button" class="button small" onClick={onChooseOther}>
        <Icon name="folder" /> Open
      </button>
    ),
    aboveTraffic: (
      <>
        {gameDllRequest}
        <ComparePanel job={comparing} onEarlier={compareWith} />
      </>
    ),
    aboveFindings: checking.result ? (
      <MendPanel checked={checking.result}>
        {isSave && <DeepCheck checked={isDeep ? checking.result : undefined} onStart={() => setDeep(true)} />}
      </MendPanel>
    ) : (
      <JobStatus job={checking} retry={check} />
    ),
    firstTab: props.tab,
    canRepair: true,
    otherMap: otherMap && (
      <button type="button" class="button" onClick={() => onOpen({ chosen, network: otherMap.network })}>
        Show {otherMap.title}
      </button>
    ),
    tabs: [
      isSave
        ? {
            name: "Save",
            content: (
              <>
                {gameDllRequest}
                <SavePanel mayStart={isChecked} />
              </>
            ),
          }
        : { name: "Files", content: <FilesPanel mayStart={isChecked} /> },
    ],
    Components: ComponentList,
    Download: DownloadTable,
  };
  return (
    <SourceContext.Provider value={{ chosen, network, isSave, earlier: comparing.result?.earlier, onOpen, onAdd }}>
      <MapPage scene={scene} comparison={comparing.result?.changes} extras={extras} isCovered={isCovered} />
    </SourceContext.Provider>
  );
}
