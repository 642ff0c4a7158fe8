/** Bits of `Lanes.flags`. */
export const LaneFlags = {
  /** Somebody can travel or park on it, as nobody can on a pipe, a fence or a marking. */
  Travelled: 1,
  /** Only from the start of its curve to the end. */
  OneWay: 2,
  /** It stands for a whole carriageway, and paths name it. */
  Master: 4,
  /** One real lane of a carriageway that has a master lane. */
  Slave: 8,
  Airway: 16,
  Parking: 32,
} as const;

/** Every lane of a save, by ascending entity. */
export interface Lanes {
  readonly count: number;
  readonly entities: Int32Array;
  /** The entity of each lane's road, junction or building; −1 for none. */
  readonly owners: Int32Array;
  /** Twelve numbers a lane: the control points of a cubic curve, as [east, north, height]. NaN where unknown. */
  readonly curves: Float32Array;
  /** Positions in NETWORKS. */
  readonly networks: Uint8Array;
  readonly flags: Uint8Array;
  /** −1 if the entity is no lane. */
  rowOf(entity: number): number;
}
