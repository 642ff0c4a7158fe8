import { buildStream, hex, i32, join } from "../save/build.js";

const f32 = (...values) => new Uint8Array(Float32Array.from(values).buffer);
const stored = (target, x, y, flags = 0) => join(i32(target), [0x22], f32(x, y), [flags]);

/**
 * Entities: lanes 0 (straight east, 90 m) and 1 (a bend north), waypoint 2, building 3, tree 4, cars 5 and 6, walker 7.
 * Coordinates in the save are x, height, z.
 */
export const TOWN = buildStream([
  {
    count: 2,
    components: [
      ["Game.Net.Curve", 2, f32(0, 5, 0, 30, 5, 0, 60, 5, 0, 90, 5, 0, 90, 5, 0, 130, 5, 0, 170, 5, 40, 170, 5, 80)],
      ["Game.Net.Lane", 2, i32(4, 0, 4, 9, 4, 1, 4, 1, 4, 8, 4, 2)],
      ["Game.Net.CarLane", 1],
    ],
  },
  {
    count: 1,
    components: [
      ["Game.Routes.Position", 2, f32(10, 6, 70)],
      ["Game.Objects.Transform", 2, f32(9, 9, 9, 0, 0, 0, 1)],
    ],
  },
  { count: 1, components: [["Game.Objects.Transform", 2, f32(50, 7, 60, 0, 0, 0, 1)]] },
  { count: 1, components: [["Game.Objects.Tree", 1]] },
  {
    count: 2,
    components: [
      ["Game.Vehicles.Car", 1],
      [
        "Game.Pathfind.PathElement",
        4,
        join(
          i32(2),
          stored(0, 0.5, 1, 2),
          stored(1, 0, 0.5),
          i32(4),
          stored(1, 1, 0),
          hex("ffffffff 10 00"),
          stored(0, 7.5, 1),
          stored(4, 0, 1),
        ),
      ],
    ],
  },
  {
    count: 1,
    components: [
      ["Game.Creatures.Human", 1],
      ["Game.Pathfind.PathElement", 4, join(i32(3), hex("00000000 01 20"), stored(2, 5, 5), hex("03000000 00 00"))],
    ],
  },
]);
