import { checkMembers, listOf } from "../../base/arguments.js";
import { PathElementFlags } from "../components/flags.js";
import { PathElement } from "../components/path-element.js";

/** A route as a path: each target is a link, and each delta its direction, (0, 1) or (1, 0). */
export function routeToElements(route: { steps: readonly { link: number; forward: boolean }[] }): PathElement[] {
  checkMembers(route, { steps: "array" }, "a route", "route");
  return listOf(route.steps, "object", ["route", "steps"]).map(
    ({ link, forward }, index) =>
      new PathElement(link, forward ? [0, 1] : [1, 0], index === 0 ? PathElementFlags.PathStart : 0),
  );
}
