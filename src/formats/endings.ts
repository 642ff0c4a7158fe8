// What the ending of a file's name promises. No command writes one kind of content under another kind's ending:
// `route … -o city.cok --force` would replace a city with a few lines of text.

import { PathpackError } from "../base/errors.js";
import { baseName } from "../base/file-names.js";
import { TABLE_FORMS, type TableForm } from "../text/write/forms.js";

interface Ending {
  /** As in "named like a save". */
  readonly promise: string;
  readonly pattern: RegExp;
  /**
   * What may be written there: forms of text, such as `csv`, and the names of formats, for their own files. The first
   * is what the ending chooses.
   */
  readonly forms: readonly string[];
  /** The ending to suggest for these forms. */
  readonly example?: string;
}

export const SAVE_NAME = /\.(cok|SaveGameData|MapData)$/i;
/** The files in a folder that some format would read. */
export const INPUT_NAME = /\.(cok|ynd|xml|ipl|ide|dat|cs|json)$/i;

function ending(promise: string, extensions: string, ...forms: string[]): Ending {
  const list = extensions.split(" ");
  return { promise, pattern: new RegExp(`\\.(${list.join("|")})$`, "i"), forms, example: `.${list[0]}` };
}

/** What else may be written under the ending of a table's form. */
const ALSO_NAMED_LIKE: Record<string, string[]> = { json: ["geojson", "csharp", "layouts"], csv: ["tsv"] };

// The first match counts. Any other ending, such as .txt or .dat, promises nothing.
const ENDINGS: readonly Ending[] = [
  { promise: "a save", pattern: SAVE_NAME, forms: ["cs2-save"], example: ".cok" },
  { promise: "a save's id", pattern: /\.cid$/i, forms: ["cs2-save"] },
  { promise: "a ZIP archive", pattern: /\.zip$/i, forms: ["cs2-save"] },
  { promise: "one of GTA's data files", pattern: /^(gta3|gta_vc|gta|default|object|nodes\d+)\.dat$/i, forms: [] },
  ending("a raw file", "bin raw hex", "raw", "cs2-raw"),
  ending("a GTA V square", "ynd", "gta-v"),
  { promise: "XML", pattern: /\.xml$/i, forms: ["gta-v"], example: ".ynd.xml" },
  ending("a GTA map file", "ipl", "gta-iii-vc", "gta-v"),
  ending("a GTA III or Vice City map file", "ide", "gta-iii-vc"),
  ending("GeoJSON", "geojson", "geojson"),
  ...Object.entries(TABLE_FORMS).flatMap(([form, { title, endings }]) =>
    endings.length > 0 ? ending(title, endings.join(" "), form, ...(ALSO_NAMED_LIKE[form] ?? [])) : [],
  ),
  ending("a page", "html htm", "html"),
  ending("an SVG picture", "svg", "svg"),
  ending("a workbook", "xlsx xlsm xlsb xls ods numbers"),
  ending("a picture", "png jpg jpeg gif bmp webp tif tiff dds"),
  ending("a document", "pdf doc docx odt rtf pptx"),
  ending("a 3D model", "obj fbx gltf glb stl ply dae blend dxf dwg"),
  ending("map data of another program", "shp gpkg kml kmz gpx osm topojson graphml"),
  ending("data of another program", "yaml yml toml sql sqlite db duckdb arrow feather avro orc npy npz pkl h5"),
  ending("an archive", "gz tgz bz2 xz zst 7z rar tar rpf img oiv"),
  ending("another of the games' files", "ymap ytyp ydr ytd ybn ynv yft dff txd col zon SaveGameMetadata MapMetadata"),
  ending("a program or its source", "cs csproj dll exe asi js ts py lua"),
];

const ROWS_HINT = "to put rows into a save: pathpack patch SAVE --paths ROWS -o OUT";

/** The form that an output's name asks for, if it asks for one. */
export function formByEnding(output: string): string | undefined {
  return endingOf(output)?.forms[0];
}

export function isBinaryForm(form: string): boolean {
  return form === "raw" || TABLE_FORMS[form as TableForm]?.isBinary === true;
}

/** `form` is what is about to be written. Without it, only an ending that pathpack never writes is refused. */
export function refuseWrongEnding(output: string, form?: string): void {
  const named = endingOf(output);
  if (!named || (form === undefined ? named.forms.length > 0 : named.forms.includes(form))) return;
  const fitting = ENDINGS.filter(({ forms }) => form && forms.includes(form)).flatMap(({ example }) => example ?? []);
  const hints = [
    form && `end the name in ${fitting.join(" or ") || ".txt"}`,
    named.promise === "a workbook" && "spreadsheets open the .csv and .tsv of decode",
    named.pattern === SAVE_NAME && form === "cs2-raw" && ROWS_HINT,
  ];
  const clash = named.forms.length > 0 ? "but that is not what would be written" : "which pathpack does not write";
  throw new PathpackError("usage", `the output is named like ${named.promise}, ${clash}`, {
    file: output,
    hint: hints.filter(Boolean).join("; ") || undefined,
  });
}

/** For an output that is about to become a folder. */
export function refuseFileName(folder: string): void {
  const named = endingOf(folder);
  if (!named) return;
  const details = { file: folder, hint: "leave the ending out" };
  throw new PathpackError("usage", `this makes a folder, but the output is named like ${named.promise}`, details);
}

function endingOf(path: string): Ending | undefined {
  // A backup is of its original's kind, and Windows drops the dots and spaces that end a name.
  const name = baseName(path).replace(/(\.bak(-\d+)?)?[. ]*$/i, "");
  return ENDINGS.find(({ pattern }) => pattern.test(name));
}
