import { rawFormat, saveFormat } from "./cs2/formats.js";
import { csharpFormat } from "./csharp/format.js";
import type { Format } from "./format.js";
import { gtaIiiVcFormat } from "./gta-iii-vc/format.js";
import { gtaVFormat } from "./gta-v/format.js";

/** In the order of detection. Raw has no signature, so it is the last resort and stays last. */
export const FORMATS: readonly Format[] = [saveFormat, csharpFormat, gtaVFormat, gtaIiiVcFormat, rawFormat];
