// The commands, from the table of formats down, without a process or a disk. Lines that the command line itself
// escapes (reports, findings, notes) are only made here; hostile.test.ts checks those through the real command.

import { sourceOf } from "../../dist/base/byte-source.js";
import { PathpackError } from "../../dist/base/errors.js";
import { collect, contentBytesOf } from "../../dist/formats/content.js";
import { trafficContent } from "../../dist/formats/cs2/save/traffic.js";
import { comparisonSummary, trafficSummary } from "../../dist/formats/cs2/save/traffic-summary.js";
import { wholeCity } from "../../dist/formats/cs2/save/whole-city.js";
import { readingOf } from "../../dist/formats/gta-v/settings.js";
import { encodeText, openInputs, requestFor } from "../../dist/formats/open.js";
import { Options } from "../../dist/formats/options.js";
import { ROUTE_MODES, Router } from "../../dist/graph/route.js";
import { mergeInputs } from "../../dist/gta/v/layers/merge-layers.js";
import { compareTraffic } from "../../dist/traffic/compare/comparison.js";
import { comparisonTable } from "../../dist/traffic/compare/comparison-table.js";
import { trafficTable } from "../../dist/traffic/tables/traffic-table.js";
import { graphToGeoJson } from "../../dist/view/geojson.js";
import { sceneToHtml } from "../../dist/view/to-html.js";
import { sceneToSvg } from "../../dist/view/to-svg.js";
import { textOf } from "./corpus.js";
import { expectInertCsv, expectInertMarkup, expectPrintable, Violation } from "./inert-text.js";

/** Runs a command line such as `decode in.bin --format csv`, in which inputs come before flags. */
export async function runCommand(line, host) {
  const [head, ...flags] = line.split(/ --?(?=[a-z])/);
  const [name, ...paths] = head.split(" ");
  const values = new Map(flags.map((flag) => flag.split(" ")).map(([key, ...value]) => [key, value]));
  const own = ["o", "format", "by", "through"];
  const [output, form, by, through] = own.map((key) => values.get(key)?.[0]);
  for (const key of own) values.delete(key);
  const options = new Options(values);
  if (name === "encode") return finishEdit(await encodeText(paths[0], output, options, host));
  if (line.includes("--component all")) return finishEdit(await wholeCity(paths, { options, host }, output, form));
  if (name === "merge") {
    const request = await requestFor(paths, options, host);
    const settings = { ...readingOf(request), output, preferred: [], allowLoss: values.has("allow-loss") };
    return finishEdit(await mergeInputs(request.inputs, settings));
  }

  const { format, dataset } = await openInputs(["diff", "traffic"].includes(name) ? [paths[0]] : paths, options, host);
  const method = (key) => dataset[key]?.bind(dataset) ?? cannot();
  switch (name) {
    case "info": {
      const { json, lines, failure } = await dataset.info();
      JSON.stringify([json, lines]);
      if (failure) throw failure;
      return;
    }
    case "decode": {
      const fallback = form === "geojson" ? async () => graphToGeoJson(await method("graph")()) : cannot;
      const content = await (dataset.decode[form] ?? fallback)();
      return ["raw", "parquet"].includes(form) ? void (await collect(content)) : print(content, form);
    }
    case "explain":
      return print(await method("explain")());
    case "check":
      for (const finding of await method("check")()) JSON.stringify([finding, dataset.remedy?.(finding.rule)]);
      return;
    case "diff": {
      const other = await openInputs([paths[1]], options, host);
      if ((format.family ?? format.name) !== (other.format.family ?? other.format.name)) cannot();
      for await (const difference of await method("diff")(other.dataset)) JSON.stringify(difference);
      return;
    }
    case "inspect":
      return void JSON.stringify(await method("inspect")(Number(values.get("entity")?.[0])));
    case "traffic": {
      const first = await method("traffic")();
      const later = paths[1] && (await openInputs([paths[1]], options, host)).dataset;
      const subject = later ? compareTraffic(first, await (later.traffic ?? cannot).call(later)) : first;
      if (!by) return print(await (later ? comparisonSummary : trafficSummary)(subject, { through }));
      const table = await (later ? comparisonTable : trafficTable)(subject, { by, through });
      return print(await trafficContent(table, form, host, {}), form);
    }
    case "patch":
      return finishEdit(await method("patch")({ output }));
    case "route": {
      const graph = await method("graph")();
      for (const mode of ROUTE_MODES) {
        const router = new Router(graph, { mode });
        const [from, to] = [-200, 200].map((corner) => router.nearest([corner, corner]));
        if (from !== undefined) JSON.stringify(router.between(from, to));
      }
      return;
    }
    case "view": {
      const scene = await method("scene")(true);
      return expectInertMarkup(output.endsWith(".svg") ? sceneToSvg(scene) : await sceneToHtml(scene, host.codecs));
    }
    default:
      return finishEdit(await method(name)(output));
  }
}

function cannot() {
  throw new PathpackError("unsupported", "this does not apply");
}

/** What came before an error is printed too. Long output is checked in parts, so that the harness holds none of it. */
async function print(content, form) {
  const separator = { csv: ",", tsv: "\t" }[form];
  const check = separator ? (sheet) => expectInertCsv(sheet, separator) : expectPrintable;
  let text = "";
  let whole = true;
  const take = (piece) => {
    const added = typeof piece === "string" ? piece : textOf(piece);
    text += added;
    if (text.length < 1 << 20 || (separator && !added.endsWith("\n"))) return;
    check(text);
    [text, whole] = ["", false];
  };
  try {
    if (typeof content === "string" || content instanceof Uint8Array) take(content);
    else if (Symbol.iterator in content) for (const piece of content) take(piece);
    else for await (const piece of content) take(piece);
  } finally {
    check(text);
  }
  if (whole && (form === "json" || form === "geojson")) JSON.parse(text);
}

async function finishEdit({ files, report }) {
  for (const { path, content, verify } of files) {
    if (/(^|[\\/])\.\.([\\/]|$)|^[\\/]/.test(path)) throw new Violation(`an output leaves its folder: ${path}`);
    if (!verify) {
      // As on a disk, so that a large output does not count as the command's memory.
      for await (const _ of contentBytesOf(content));
      continue;
    }
    await verify(sourceOf(await collect(content))).catch((error) => {
      throw new Violation(`what was written does not read back: ${error.message}`);
    });
  }
  Array.from(report);
}
