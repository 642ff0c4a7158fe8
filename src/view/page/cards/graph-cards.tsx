// The cards of a GTA network.

import type { JSX } from "preact";
import { NETWORKS, namesOfBits, numbersOf, positionOf } from "../../../graph/graph.js";
import { labelOfValue, type Scene } from "../../scene.js";
import { usePage } from "../model/page-context.js";
import { Facts, ListSection, PagedList, SubjectRow } from "../parts/lists.js";
import { OwnFindings } from "./finding-card.js";

export function NodeCard({ node }: { node: number }): JSX.Element {
  const { scene } = usePage();
  const { nodes, links } = scene.graph;
  const own = [...links.ids.keys()].filter((link) => links.from[link] === node || links.to[link] === node);
  const facts = {
    position: positionOf(scene.graph, node)
      .map((value) => +value.toFixed(2))
      .join(", "),
    flags: namesOfBits(nodes.flags[node], nodes.flagNames).join(", ") || "none",
    ...labelled(scene, Object.entries(numbersOf(scene.graph, node))),
  };
  const linkRow = (link: number): JSX.Element => {
    const leaves = links.from[link] === node;
    const other = leaves ? links.to[link] : links.from[link];
    const [out, back] = leaves ? [links.forward, links.backward] : [links.backward, links.forward];
    const detail = `lanes: ${out[link]} out, ${back[link]} in`;
    return (
      <SubjectRow subject={{ kind: "link", index: link }} title={`To ${nodes.names[other] ?? other}`} detail={detail} />
    );
  };
  return (
    <>
      <Facts of={facts} />
      <OwnFindings where={(mark) => mark.node === node} />
      <ListSection title={own.length > 0 ? "Links" : "No links"}>
        <PagedList items={own}>{linkRow}</PagedList>
      </ListSection>
    </>
  );
}

export function LinkCard({ link }: { link: number }): JSX.Element {
  const { scene } = usePage();
  const { links } = scene.graph;
  const ends = [links.from[link], links.to[link]];
  const facts = {
    network: NETWORKS[links.networks[link]],
    lanes: `${links.forward[link]} forward, ${links.backward[link]} back`,
    ...labelled(
      scene,
      Object.entries(scene.linkNumbers ?? {}).map(([name, column]) => [name, column[link]]),
    ),
    flags: namesOfBits(links.flags[link], links.flagNames).join(", ") || "none",
  };
  return (
    <>
      <Facts of={facts} />
      <OwnFindings where={({ node = -1 }) => ends.includes(node)} />
      <ListSection title="Ends">
        <PagedList items={ends}>
          {(node, end) => <SubjectRow subject={{ kind: "node", index: node }} note={end === 0 ? "from" : "to"} />}
        </PagedList>
      </ListSection>
    </>
  );
}

function labelled(scene: Scene, numbers: [string, number][]): Record<string, string> {
  return Object.fromEntries(numbers.map(([name, value]) => [name, labelOfValue(scene, name, value)]));
}
