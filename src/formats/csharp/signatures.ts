import type { Probe } from "../format.js";

export const SOURCE_NAME = /\.cs$/i;

export function isLayoutFile({ name, text }: Probe): boolean {
  return (/\.json$/i.test(name) || /^\s*\{/.test(text)) && /"format"\s*:\s*"pathpack-layouts"/.test(text);
}

/** By its content too, for standard input. */
export function isSource({ name, text }: Probe): boolean {
  return SOURCE_NAME.test(name) || /^using (Colossal|Unity)\.[\w.]+;/m.test(text);
}
