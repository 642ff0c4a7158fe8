import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Facts, ListSection, PagedList } from "../../../view/page/parts/lists.js";
import type { Component } from "../../protocol.js";
import { ask, JobStatus, useJob } from "../job.js";
import { useSource } from "./source.js";

const isEmpty = ({ fields, remark }: Component): boolean => fields.length === 0 && !remark;

/** What `inspect` shows of an entity. */
export function ComponentList({ entity }: { entity: number }): JSX.Element {
  const { chosen } = useSource();
  const job = useJob<Component[]>();
  const read = (): void => job.start("Reading", () => ask("inspect", [chosen, entity]));
  useEffect(read, [entity]);
  const empty = job.result?.filter(isEmpty) ?? [];
  return (
    <ListSection title="Components">
      <JobStatus job={job} retry={read} />
      {job.result?.map(
        (component) =>
          !isEmpty(component) && (
            <details key={component.name} class="component">
              <summary>{component.name}</summary>
              {component.remark && <p class="aside">{component.remark}</p>}
              <PagedList items={component.fields}>{([path, text]) => <Facts of={{ [path]: text }} />}</PagedList>
            </details>
          ),
      )}
      {empty.length > 0 && <p class="aside">Empty: {empty.map(({ name }) => name).join(", ")}</p>}
    </ListSection>
  );
}
