import { ONE_BITS } from "../../base/float.js";
import { Snippet } from "../../text/write/snippet.js";
import { pathElementFlagSet } from "../components/flags.js";

/** An element's text after its target, prepared. Nearly every delta is made of 0 and 1, so few texts cover most. */
export class ElementEndings {
  private readonly whole: (Snippet | undefined)[] = Array(4 * 256).fill(undefined);
  private readonly afterDelta: (Snippet | undefined)[] = Array(256).fill(undefined);

  constructor(
    private readonly deltaText: (x: number, y: number) => string,
    private readonly flagsText: (names: string[]) => string,
  ) {}

  /** Delta and flags; undefined if the delta has a fraction. */
  of(xBits: number, yBits: number, flags: number): Snippet | undefined {
    if ((xBits !== 0 && xBits !== ONE_BITS) || (yBits !== 0 && yBits !== ONE_BITS)) return undefined;
    const x = xBits === 0 ? 0 : 1;
    const y = yBits === 0 ? 0 : 1;
    const key = 4 * flags + 2 * x + y;
    this.whole[key] ??= new Snippet(this.deltaText(x, y) + this.flagsText(pathElementFlagSet.names(flags)));
    return this.whole[key];
  }

  ofFlags(flags: number): Snippet {
    this.afterDelta[flags] ??= new Snippet(this.flagsText(pathElementFlagSet.names(flags)));
    return this.afterDelta[flags];
  }
}
