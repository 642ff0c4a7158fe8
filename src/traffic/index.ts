// Who travels where in a Cities: Skylines II save. Start at model.ts, which says what is known of a city.

export { LaneFlags, type Lanes } from "../save/lanes/lanes.js";
export {
  type Districts,
  type Jam,
  type Journeys,
  type Junctions,
  type NamedThings,
  OFF_THE_MAP,
  type Riders,
  type Roads,
  type Things,
  type Traffic,
} from "./model.js";
