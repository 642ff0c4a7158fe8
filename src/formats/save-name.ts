export { SAVE_NAME } from "./endings.js";

import { refuseWrongEnding, SAVE_NAME } from "./endings.js";

export function refuseSaveName(output: string): void {
  if (SAVE_NAME.test(output)) refuseWrongEnding(output, "cs2-raw");
}
