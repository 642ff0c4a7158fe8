import { kindOfDll } from "../../dotnet/image.js";
import type { Probe } from "../format.js";

export const SOURCE_NAME = /\.cs$/i;
export const DLL_NAME = /\.dll$/i;
export const NATIVE_HINT = "a mod's .NET code is in the DLL without _win_x86_64 in its name";

export function isLayoutFile({ name, text }: Probe): boolean {
  return (/\.json$/i.test(name) || /^\s*\{/.test(text)) && /"format"\s*:\s*"pathpack-layouts"/.test(text);
}

/** By its content too, for standard input. */
export function isSource({ name, text }: Probe): boolean {
  return SOURCE_NAME.test(name) || /^using (Colossal|Unity)\.[\w.]+;/m.test(text);
}

/** By its name too, so that a damaged or a native one gets its own message. */
export function isDll({ name, head }: Probe): boolean {
  return DLL_NAME.test(name) || kindOfDll(head) === "managed";
}
