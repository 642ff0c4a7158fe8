import { type Command, Option } from "commander";
import { PathpackError } from "../../base/errors.js";
import { jsonLine, plural, printable } from "../../base/wording.js";
import type { Content, Dataset } from "../../formats/format.js";
import { badValue } from "../../formats/options.js";
import { type PathGraph, positionOf } from "../../graph/graph.js";
import {
  lineOfRoute,
  ROUTE_MODES,
  type Route,
  type RouteMode,
  type RouteOptions,
  type RoutePoint,
  Router,
} from "../../graph/route.js";
import { routeToElements } from "../../pathfind/components/path-element.js";
import { encodePathBuffers } from "../../pathfind/raw/codec.js";
import { alignColumns } from "../../text/align-columns.js";
import { routeToGeoJson } from "../../view/geojson.js";
import { addExamples, addFormatOptions, INPUT_HELP, withInput } from "../inputs.js";
import { renderMap } from "../maps.js";
import { addOutputOptions, type OutputFlags, refuseBytesOnTerminal, sayWritten, write } from "../outputs.js";
import { say } from "../terminal.js";
import { coverage, withGaps } from "../verdict.js";

const FORMS = ["text", "json", "geojson", "html", "svg", "raw"] as const;
type Form = (typeof FORMS)[number];

const WIDER_SEARCHES: [RouteOptions, string][] = [
  [{ includeNotForNavigation: true }, "without --avoid-not-for-navigation"],
  [{ includeDisabled: true }, "with --include-disabled"],
  [
    { includeDisabled: true, includeNotForNavigation: true },
    "with --include-disabled and without --avoid-not-for-navigation",
  ],
];

interface Flags extends Partial<OutputFlags> {
  mode: RouteMode;
  includeDisabled?: boolean;
  avoidNotForNavigation?: boolean;
  from: string;
  to: string;
  json?: boolean;
  format?: Form;
}

export function define(command: Command): void {
  command
    .argument("<INPUT...>", INPUT_HELP)
    .requiredOption("--from <X,Y[,Z]>", "start at the usable node nearest to this point; a height picks the level")
    .requiredOption("--to <X,Y[,Z]>", "end at the usable node nearest to this point")
    .addOption(new Option("--mode <MODE>", "how to travel").choices(ROUTE_MODES).default("car"))
    .option("--include-disabled", "also use nodes that are closed to traffic")
    .option("--avoid-not-for-navigation", "leave out those links, which lead into most of GTA V's city junctions")
    .addOption(new Option("--json", "print JSON").conflicts("format"))
    .addOption(
      new Option("--format <FORM>", "default: by the output's ending, else text; raw is a path buffer").choices(FORMS),
    );
  addOutputOptions(command, "write to a file", false);
  const options = addFormatOptions(command);
  addExamples(
    command,
    "paths.ipl --from -1000,-900 --to 400,1100",
    "stream --from 0,0 --to 1700,3600,35 -o route.html",
    "city.cok --from -400,-300 --to 500,400 --mode foot",
  );
  command.action((paths: string[], flags: Flags) => {
    const points = [parsePoint("from", flags.from), parsePoint("to", flags.to)];
    const { output = "-", force } = flags;
    const form = flags.json ? "json" : (flags.format ?? formOf(output));
    if (form === "raw") refuseBytesOnTerminal(output);
    return withInput(command, paths, options(), async ({ dataset, cannot }) => {
      const graph = await (dataset.graph?.(points) ?? cannot());
      const route = search(graph, points, flags);
      // Where lanes could not be read, it is not known that there is no route.
      if (!route && coverage.isAnswered) process.exitCode = 1;
      if (!route && (form !== "json" || output !== "-")) return;
      const content = route ? await render(route, form, graph, dataset) : '{"length":null,"points":[]}\n';
      const marked = withGaps(content, form === "text" ? "table" : form, output);
      sayWritten(await write([{ path: output, content: marked }], { output, force, form }));
    });
  });
}

function parsePoint(option: string, text: string): RoutePoint {
  const numbers = text.split(",").map((part) => (part.trim() === "" ? Number.NaN : Number(part)));
  const [x, y, z] = numbers;
  if ([2, 3].includes(numbers.length) && numbers.every((value) => Math.abs(value) < 1e9)) {
    return z === undefined ? [x, y] : [x, y, z];
  }
  throw badValue(option, text, "X,Y such as -120.5,300, or X,Y,Z with a height");
}

function formOf(output: string): Form {
  const ending = /\.(\w+)$/.exec(output)?.[1].toLowerCase().replace(/^htm$/, "html").replace(/^bin$/, "raw");
  return FORMS.find((form) => form === ending) ?? "text";
}

/** Says why, when there is no route. */
function search(graph: PathGraph, points: RoutePoint[], flags: Flags): Route | undefined {
  const { mode, includeDisabled, avoidNotForNavigation } = flags;
  const attempt = (more?: RouteOptions): { ends: number[]; route?: Route } => {
    const router = new Router(graph, {
      mode,
      includeDisabled,
      includeNotForNavigation: !avoidNotForNavigation,
      ...more,
    });
    const ends = points.flatMap((point) => router.nearest(point) ?? []);
    return { ends, route: ends.length > 0 ? router.between(ends[0], ends[1]) : undefined };
  };
  const { ends, route } = attempt();
  if (route) return route;
  const [start, goal] = ends.map((node) => {
    const place = positionOf(graph, node).slice(0, 2).map(round);
    return graph.nodes.names[node] ? `node ${graph.nodes.names[node]} (${place})` : `${place}`;
  });
  const why = ends.length > 0 ? ` from ${start} to ${goal}` : ": no node is usable";
  const [, helpful] = WIDER_SEARCHES.find(([more]) => attempt(more).route) ?? [];
  const hint = helpful ? `; there is one ${helpful}` : "";
  say(printable(`no route by ${mode}${why}${hint}`));
  return undefined;
}

async function render(route: Route, form: Form, graph: PathGraph, dataset: Dataset): Promise<Content> {
  const { length, steps } = route;
  const points = lineOfRoute(graph, route);
  const ids = steps.map(({ link }) => graph.links.ids[link]);
  // A save's nodes have no names, so its route is told by the lanes between them.
  const [title, names] =
    graph.links.curves.length > 0 ? ["lane", ids] : ["node", route.nodes.map((node) => graph.nodes.names[node])];
  const summary = `${round(length)} m, ${plural(steps.length, title === "lane" ? "lane" : "link")}`;
  if (form === "json") return `${jsonLine({ length, points, [`${title}s`]: names, steps })}\n`;
  if (form === "geojson") return routeToGeoJson({ ...route, points });
  if (form === "raw") {
    const elements = routeToElements({ steps: steps.map(({ forward }, at) => ({ link: ids[at], forward })) });
    return encodePathBuffers([elements]);
  }
  if (form === "text") {
    const rows = route.points.map((point, at) => [...point.map((value) => value.toFixed(2)), `${names[at] ?? ""}`]);
    return [summary, ...alignColumns([["x", "y", "z", title], ...rows], [0, 1, 2])].map(
      (line) => `${printable(line)}\n`,
    );
  }
  const scene = await dataset.scene?.(false);
  if (!scene) throw new PathpackError("unsupported", "this input has no map");
  return renderMap({ ...scene, route: points, subtitle: `Route of ${summary}` }, `.${form}`);
}

function round(value: number): string {
  return value.toFixed(1);
}
