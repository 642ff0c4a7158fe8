import { pathpack, projectFile } from "../support/command.js";

export const faulty = (...args) => [process.execPath, projectFile("test/fuzz/faulty-adapter.mjs"), ...args];

export const fuzz = (flags, adapter, options?) => pathpack(["fuzz", ...flags, "--", ...adapter], options);

export function fuzzJson(flags, adapter, options?) {
  const { status, stdout } = fuzz(["--json", ...flags], adapter, options);
  return { status, ...JSON.parse(stdout) };
}

/** For `decode`, as many as the bytes hold, whatever their count says. */
export function elementsIn(request) {
  const [verb, version, payload = ""] = request.split(" ");
  if (verb === "encode") return Number(payload);
  const bytes = Buffer.from(payload, "hex");
  const flags = BigInt(version) >= 49558292154051845n ? 1 : 0;
  let count = 0;
  for (let at = 4; at + 5 <= bytes.length; count++) {
    at += 5 + flags + ((bytes[at + 4] & 15) === 2 ? 4 : 0) + (bytes[at + 4] >> 4 === 2 ? 4 : 0);
  }
  return count;
}
