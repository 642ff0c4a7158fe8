// Every parser. Later targets take seeds from the files that earlier ones have made.

import { assemblyTargets } from "./assemblies.js";
import { componentTargets } from "./components.js";
import { csharpTargets } from "./csharp.js";
import { exportTargets } from "./exports.js";
import { gtaTargets } from "./gta.js";
import { INSTALLED_TARGETS } from "./installed.js";
import { layoutTargets } from "./layouts.js";
import { OTHER_TARGETS } from "./others.js";
import { rawTargets } from "./raw.js";
import { saveTargets } from "./saves.js";

export const TARGETS = [
  ...rawTargets(),
  ...(await saveTargets()),
  ...(await exportTargets()),
  ...gtaTargets(),
  ...(await layoutTargets()),
  ...(await componentTargets()),
  ...csharpTargets(),
  ...(await assemblyTargets()),
  ...INSTALLED_TARGETS,
  ...OTHER_TARGETS,
];
