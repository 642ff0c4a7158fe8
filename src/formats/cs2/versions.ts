import { Version } from "../../serialization/version.js";
import type { Host } from "../format.js";

export function noteIfNewer(version: Version, host: Host): void {
  if (version.compare(Version.current) <= 0) return;
  host.note(`version ${version} is newer than any known (${Version.current.label}); using the newest known layouts`);
}

export function versionFrom(text: string | undefined, host: Host): Version | undefined {
  if (text === undefined) return undefined;
  const version = Version.parse(text);
  noteIfNewer(version, host);
  // "142", typed for 1.4.2, is a valid packed value, and would quietly select the oldest layout.
  if (version.releaseType === 0 && !version.isAtLeast(Version.taxiDispatchCenter) && /^\s*\d+\s*$/.test(text)) {
    host.note(`${text} is read as a packed version, which has the oldest layouts; a label looks like 1.4.2f1`);
  }
  return version;
}
