import { startsWithAscii } from "../base/bytes.js";
import { PathpackError } from "../base/errors.js";
import { displayName, joinPath, nativePath } from "../base/file-names.js";
import { CS2_FLAGS } from "./cs2/flags.js";
import { DLL_NAME } from "./csharp/signatures.js";
import { SAVE_NAME } from "./endings.js";
import { messageWithFlags } from "./flag-advice.js";
import type { Dataset, Edit, Format, Host, Input, InputFile, Probe, Request } from "./format.js";
import { choiceOf, type Options, optionName, single } from "./options.js";
import { probeOf, refuseOtherKind, refuseZeros } from "./probe.js";
import { FORMATS } from "./table.js";

const { framing, type, component, hex, gameVersion, from } = CS2_FLAGS;
const RAW_SHAPE_FLAGS = { framing, type, component };

export const AS_FORMAT = single(
  "--as <FORMAT>",
  `skip detection: ${FORMATS.map(({ name }) => name).join(", ")}`,
  [],
  choiceOf(FORMATS.map(({ name }) => name)),
);

export interface Opened {
  readonly format: Format;
  readonly dataset: Dataset;
}

export interface Encoded extends Edit {
  readonly format: Format;
}

/** Finds what the inputs are from their content, unless the option `as` names the format. */
export async function identify(request: Request): Promise<Format> {
  const named = namedFormat(request.options);
  const formats: Format[] = [];
  for (const input of request.inputs) formats.push(named ?? (await detectInput(input, request.options)));
  const [format] = formats;
  const other = formats.findIndex((candidate) => candidate !== format);
  if (other >= 0) {
    const reason = `this is ${formats[other].title}, but the first input is ${format.title}`;
    throw new PathpackError("usage", reason, { file: displayName(request.inputs[other].path) });
  }
  if (!format.takesMany && (request.inputs.length > 1 || request.inputs[0].isFolder)) {
    throw new PathpackError("usage", `${format.title} is one file, and is read on its own`);
  }
  return format;
}

export async function openInputs(paths: readonly string[], options: Options, host: Host): Promise<Opened> {
  const request = await requestFor(paths, options, host);
  const format = await identify(request);
  refuseForeignOptions([format], options);
  const rows = options.of(CS2_FLAGS).paths;
  if (rows !== undefined) await probeRows(await host.open(rows));
  return openAs(format, request);
}

export async function openAs(format: Format, request: Request): Promise<Opened> {
  return { format, dataset: await (await format.load()).open(request) };
}

export async function encodeText(path: string, output: string, options: Options, host: Host): Promise<Encoded> {
  const file = await host.open(path);
  const probe = await probeRows(file);
  // A component's fields can have any names, so they say nothing of the format.
  const fits = (candidate: Format): boolean => !options.firstOf({ component }) || candidate.options.includes(component);
  const format = namedFormat(options) ?? FORMATS.filter(fits).find((candidate) => candidate.detectExport?.(probe));
  const encode = format && (await format.load()).encode;
  if (!encode) throw new PathpackError("unsupported", "this text cannot be encoded", { file: displayName(path) });
  refuseForeignOptions([format], options);
  return { ...(await encode({ inputs: [{ path, isFolder: false, files: [file] }], options, host }, output)), format };
}

export async function requestFor(paths: readonly string[], options: Options, outer: Host): Promise<Request> {
  const inputs: Input[] = [];
  let host = outer;
  for (const path of paths.map(nativePath)) {
    const names = path === "-" ? undefined : await host.list(path);
    const file = names ? undefined : await host.open(path);
    const mayHoldMod = file && !SAVE_NAME.test(path) && startsWithAscii(await file.read(0, 4), "PK\x03\x04");
    const isDescribed = options.firstOf(RAW_SHAPE_FLAGS);
    const seeing = mayHoldMod && !isDescribed && (await (await import("../gta/archives.js")).withArchive(host, file));
    host = seeing || host;
    if (file && !seeing) inputs.push({ path, isFolder: false, files: [file] });
    else inputs.push({ path, isFolder: true, files: await filesBelow(path, host, new Set(), names) });
  }
  return { inputs, options, host };
}

/** A flag that would do nothing is refused, so that nobody believes it took effect. */
export function refuseForeignOptions(formats: readonly Format[], options: Options): void {
  const known = ["as", ...formats.flatMap((format) => format.options.map(optionName))];
  const foreign = options.names.find((name) => !known.includes(name));
  if (foreign) throw new PathpackError("usage", `--${foreign} does not apply to ${formats[0].title}`);
}

/** Raw is the last resort. A file that no flag describes, and whose first buffer fails, may be anything at all. */
export function ifUnrecognised(error: unknown, format: Format, options: Options): unknown {
  const isDescribed = options.firstOf({ ...RAW_SHAPE_FLAGS, AS_FORMAT, hex, gameVersion, from });
  if (!(error instanceof PathpackError) || format !== FORMATS.at(-1) || isDescribed || error.file) return error;
  if (error.steps?.[0] !== "buffers" || error.steps[1] !== 0 || error.offset === undefined) return error;
  return new PathpackError(error.code, `this file is not recognised; read as raw: ${messageWithFlags(error)}`);
}

/** For a file that should be text from `decode`. */
async function probeRows(file: InputFile): Promise<Probe> {
  const probe = await probeOf(file);
  refuseOtherKind(file, probe);
  await refuseZeros(file, probe);
  // Without its name and its text, a file is known only by a signature.
  const format = FORMATS.slice(0, -1).find((candidate) => candidate.detect({ ...probe, name: "", text: "" }));
  if (!format) return probe;
  const details = { file: displayName(file.path), hint: "decode it first" };
  throw new PathpackError("unsupported", `this is ${format.title}, not JSON, NDJSON or CSV`, details);
}

function namedFormat(options: Options): Format | undefined {
  const name = options.of({ AS_FORMAT }).AS_FORMAT;
  return FORMATS.find((format) => format.name === name);
}

async function detectInput({ path, isFolder, files }: Input, options: Options): Promise<Format> {
  const candidates = FORMATS.filter((format) => !isFolder || format.takesMany);
  // A server also holds scripts and data of every kind, and one of those may well come first.
  const square = files.find((file) => /\.ynd(\.xml)?$/i.test(file.path));
  // A game's folder also holds DLLs, which must not make it count as a mod's C#.
  const dllsLast = files.toSorted((a, b) => Number(DLL_NAME.test(a.path)) - Number(DLL_NAME.test(b.path)));
  for (const file of square ? [square] : dllsLast) {
    const probe = await probeOf(file);
    const format = candidates.find((candidate) => candidate.detect(probe));
    if (!format) continue;
    const isLastResort = format === FORMATS.at(-1);
    // Bytes that the user has described can begin with anything.
    if (!isFolder && !(isLastResort && options.firstOf(RAW_SHAPE_FLAGS))) refuseOtherKind(file, probe);
    if (!isFolder && !isLastResort) await refuseZeros(file, probe);
    return format;
  }
  throw new PathpackError("not-found", "this folder holds no path files that can be read together", { file: path });
}

/** `seen` holds real paths, so that a folder which links lead to more than once is read once. */
async function filesBelow(path: string, host: Host, seen: Set<string>, listed?: string[]): Promise<InputFile[]> {
  const names = listed ?? (await host.list(path));
  if (!names) return [await host.open(path)];
  const real = await host.realPath(path);
  if (seen.has(real)) return [];
  seen.add(real);
  const files: InputFile[] = [];
  for (const name of names.filter((entry) => !entry.startsWith(".")).sort())
    for (const file of await filesBelow(joinPath(path, name), host, seen)) files.push(file);
  return files;
}
