import { plural } from "../../../base/wording.js";
import type { Host } from "../../format.js";

/** Coordinates that were typed finer than a .ynd holds. */
export class Truncations {
  private count = 0;
  private first: string | undefined;

  add(place: string): void {
    this.count++;
    this.first ??= place;
  }

  tell(host: Host): void {
    if (this.count === 0) return;
    const what = `${plural(this.count, "coordinate")}, such as at ${this.first}`;
    host.note(`cut ${what}: a .ynd holds steps of 1/4 m across and 1/32 m in height`);
  }
}
