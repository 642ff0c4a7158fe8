// Edits that the game would take badly. A fault that a path already had does not block other edits to it.

import { type Advice, PathpackError } from "../../../base/errors.js";
import { plural } from "../../../base/wording.js";
import type { PathView } from "../../../pathfind/columnar/path-view.js";
import { isOutOfRange } from "../../../pathfind/edit/check.js";
import type { PathDetails } from "../paths.js";
import { isObsolete, isPastEnd } from "../repair.js";

export interface EditedPath extends PathDetails {
  elements: PathView;
}

const USE_REPATH: Advice = (spell) => `${spell({ option: "repath" })} has the game find the path anew`;
// With fewer elements ahead, a passenger gets off at the next stop.
const RIDE_LENGTH = 2;

export function refuseBadState(
  old: EditedPath,
  { elements, pathOwner, information }: EditedPath,
  entityCount: number,
): void {
  for (const end of ["origin", "destination"] as const) {
    const entity = information?.[end];
    if (typeof entity === "number" && entity !== old.information?.[end] && isOutOfRange(entity, entityCount)) {
      throw new PathpackError("refused", `the edit would leave the ${end} out of range`);
    }
  }
  if (!pathOwner || !old.pathOwner) return;
  const { elementIndex } = pathOwner;
  const asBefore = elementIndex === old.pathOwner.elementIndex && elements.length >= old.elements.length;
  if (isPastEnd(pathOwner, elements.length) && !asBefore) {
    const where = `${elementIndex < 0 ? "before the start" : "past the end"} of ${plural(elements.length, "element")}`;
    throw new PathpackError("refused", `the edit would leave the index (${elementIndex}) ${where}`, {
      advice: USE_REPATH,
    });
  }
  if (elements.length === 0 && !isObsolete(pathOwner) && (old.elements.length > 0 || isObsolete(old.pathOwner))) {
    const reason = "the edit would leave the path empty without Obsolete, which its owner takes as having arrived";
    throw new PathpackError("refused", reason, { advice: USE_REPATH });
  }
}

/** For a person in a vehicle. */
export function refuseEndedRide(old: EditedPath, edited: EditedPath): void {
  const ahead = ({ elements, pathOwner }: EditedPath): number =>
    elements.length - Math.max(pathOwner?.elementIndex ?? 0, 0);
  if (ahead(edited) >= Math.min(RIDE_LENGTH, ahead(old))) return;
  const reason = `the edit would leave a rider ${plural(ahead(edited), "element")} ahead, so a passenger would get off at the next stop`;
  throw new PathpackError("refused", reason, { advice: USE_REPATH });
}
