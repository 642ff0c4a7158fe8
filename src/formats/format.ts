// What a format offers, and what the host gives it. The commands know only these types.

import type { Finding } from "../base/finding.js";
import type { Content, Edit, Host, Input, InputFile, OutputFile } from "../base/host.js";
import type { PathGraph } from "../graph/graph.js";
import type { RoutePoint } from "../graph/route.js";
import { TABLE_FORM_NAMES } from "../text/write/forms.js";
import type { Traffic } from "../traffic/model.js";
import type { Scene } from "../view/scene.js";
import type { OptionSpec, Options } from "./options.js";

export type { Content, Edit, Host, Input, InputFile, OutputFile };

export interface Request {
  readonly inputs: readonly Input[];
  readonly options: Options;
  readonly host: Host;
}

/** `output` is a file or a folder, as the format has it. Without it, the edit is in place or a dry run. */
export interface Destination {
  readonly output?: string;
}

export interface Report {
  readonly json: object;
  readonly lines: readonly string[];
  /** Why the figures are incomplete. It is reported after them. */
  readonly failure?: Error;
}

export interface Difference {
  /** One line. Other keys say where, for `--json`. */
  readonly message: string;
  /** With `component` or `file`, what `--ignore RULE:NAME` goes by. */
  readonly rule?: string;
  readonly [where: string]: unknown;
}

export const DECODE_FORMS = [...TABLE_FORM_NAMES, "geojson", "raw"] as const;
export type DecodeForm = (typeof DECODE_FORMS)[number];

/** All in one sequence, or in parts where each takes more reading. */
export type Differences = Iterable<Difference> | AsyncIterable<readonly Difference[]>;

/** An opened input. A format leaves out what it cannot do. Each method reads its flags from the request's options. */
export interface Dataset {
  info(): Promise<Report>;
  /** By form. */
  readonly decode: Partial<Record<DecodeForm, () => Content | Promise<Content>>>;
  explain?(): Content | Promise<Content>;
  check?(): Promise<Iterable<Finding>>;
  /** Every rule that `check` can report. */
  readonly rules?: readonly string[];
  /** The `patch` flags that mend a rule's findings, if any do. */
  remedy?(rule: string): string | undefined;
  /** Every rule that a difference can have. */
  readonly diffRules?: readonly string[];
  /** `other` is of the same family. */
  diff?(other: Dataset): Promise<Differences>;
  patch?(destination: Destination): Promise<Edit>;
  convert?(output: string): Promise<Edit>;
  /** For an edit in place or a dry run, `output` is the input itself. */
  migrate?(output: string): Promise<Edit>;
  /** Every component of one entity. */
  inspect?(entity: number): Promise<Report>;
  /** For routing, and for GeoJSON if `decode` has none of its own. Of two networks, the one nearer to a route's `ends`. */
  graph?(ends?: readonly RoutePoint[]): Promise<PathGraph>;
  /** Who travels where. */
  traffic?(): Promise<Traffic>;
  /** `network` is that of a scene's `otherMap`. */
  scene?(withFindings: boolean, network?: string): Promise<Scene>;
}

export interface FormatModule {
  open(request: Request): Promise<Dataset>;
  /** The reverse of `decode`; the request's one input is the text. */
  encode?(request: Request, output: string): Promise<Edit>;
}

/** The start of a file, for telling what it is. */
export interface Probe {
  /** Without its folder. */
  readonly name: string;
  readonly head: Uint8Array;
  /** `head` as text, whatever its encoding. */
  readonly text: string;
}

/** Kept light, because every command loads the whole table. The work is behind `load`. */
export interface Format {
  readonly name: string;
  /** As in "--hex does not apply to a save". */
  readonly title: string;
  /** Formats of one family can be compared. Default: its name. */
  readonly family?: string;
  /** Whether several files, or folders, make one input. */
  readonly takesMany?: boolean;
  readonly options: readonly OptionSpec[];
  detect(probe: Probe): boolean;
  /** Whether this is text that the format's `decode` wrote. */
  detectExport?(probe: Probe): boolean;
  load(): Promise<FormatModule>;
}
