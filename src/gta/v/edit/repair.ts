import { describeLanes } from "../check/check-network.js";
import { lanesMirror, sameAddress } from "../model/network.js";
import type { YndAddress, YndLink } from "../model/square.js";
import type { Draft } from "./draft.js";

/** Deletes dangling and one-sided records, and mirrors lane counts. Gives a line for each record that it changed. */
export function repairLinks(draft: Draft): string[] {
  const { network } = draft;
  const changes: string[] = [];
  const name = (from: YndAddress, to: YndAddress): string => `${network.nameOf(from)} -> ${network.nameOf(to)}`;
  const setLanes = (from: YndAddress, links: YndLink[], lanesForward: number, lanesBack: number): void => {
    for (const link of links) {
      if (link.lanesForward === lanesForward && link.lanesBack === lanesBack) continue;
      const before = describeLanes(link);
      Object.assign(link, { lanesForward, lanesBack });
      changes.push(`mirrored the lanes of ${name(from, link)}: ${describeLanes(link)}, from ${before}`);
    }
  };
  for (const { address, node, destination } of draft.all()) {
    if (destination === undefined) continue;
    node.links = node.links.filter((link) => {
      const target = draft.find(link);
      if (!target && network.lacks(link.area)) return true;
      const reverses = target?.node.links.filter((back) => sameAddress(back, address)) ?? [];
      if (reverses.length === 0) {
        for (const { area } of [address, link]) draft.refuseIfMisnumbered(area);
        changes.push(`deleted the ${target ? "one-sided" : "dangling"} link ${name(address, link)}`);
        return false;
      }
      if (reverses.some((back) => lanesMirror(link, back))) return true;
      // Each node is believed about the lanes that leave it, so no way opens that was closed.
      const [forward, back] = [link.lanesForward, (target?.node === node ? link : reverses[0]).lanesForward];
      setLanes(
        address,
        node.links.filter((twin) => sameAddress(twin, link)),
        forward,
        back,
      );
      setLanes(link, reverses, back, forward);
      return true;
    });
  }
  return changes;
}
