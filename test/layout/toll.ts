import { defineLayout, flags, ownVersion } from "pathpack/layout";

/** The manual's example. */
export const Toll = defineLayout("MyMod.Toll", {
  version: ownVersion("u8", 2),
  road: "entity",
  price: "f32",
  exempt: { type: flags("u8", { Bus: 1, Taxi: 2 }), since: 2, absent: { value: ["Bus"] } },
});

export const TOLL_1 = "01 07000000 0000c03f";
export const TOLL_2 = "02 ffffffff 0100a07f 82";

export function errorOf(action) {
  try {
    action();
  } catch (error) {
    return error;
  }
  throw new Error("nothing was thrown");
}
