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
  return version;
}
