import { checkArgument } from "../../base/arguments.js";
import { FlagSet } from "../../text/flag-set.js";

export const PathElementFlags = {
  Secondary: 0x01,
  PathStart: 0x02,
  Action: 0x04,
  Return: 0x08,
  Reverse: 0x10,
  WaitPosition: 0x20,
  Leader: 0x40,
  Hangaround: 0x80,
} as const;

/** The state of a PathOwner or a PathInformation. */
export const PathFlags = {
  Pending: 0x0001,
  Failed: 0x0002,
  Obsolete: 0x0004,
  Scheduled: 0x0008,
  Append: 0x0010,
  Updated: 0x0020,
  Stuck: 0x0040,
  WantsEvent: 0x0080,
  AddDestination: 0x0100,
  Debug: 0x0200,
  Divert: 0x0400,
  DivertObsolete: 0x0800,
  CachedObsolete: 0x1000,
} as const;

export const PathMethod = {
  Pedestrian: 0x0001,
  Road: 0x0002,
  Parking: 0x0004,
  PublicTransportDay: 0x0008,
  Track: 0x0010,
  Taxi: 0x0020,
  CargoTransport: 0x0040,
  CargoLoading: 0x0080,
  Flying: 0x0100,
  PublicTransportNight: 0x0200,
  Boarding: 0x0400,
  Offroad: 0x0800,
  SpecialParking: 0x1000,
  MediumRoad: 0x2000,
  Bicycle: 0x4000,
  BicycleParking: 0x8000,
} as const;

export const pathElementFlagSet = new FlagSet(PathElementFlags, 0xff);
export const pathFlagSet = new FlagSet(PathFlags, 0xffff);
export const pathMethodSet = new FlagSet(PathMethod, 0xffff);

/** C#'s `~` on the byte-sized enum. JavaScript's `~` works on 32 bits: `~0xff` is −256, where the game gets 0. */
export function complementFlags(flags: number): number {
  checkArgument(flags, "integer", "flags");
  return ~flags & 0xff;
}

/** The game's default, the complement of all eight flags. It reads like "all other bits", but there are none: it is 0. */
export const DEFAULT_ELEMENT_FLAGS: number = complementFlags(pathElementFlagSet.all);
