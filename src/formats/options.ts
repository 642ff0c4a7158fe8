import { attempt, PathpackError } from "../base/errors.js";
import { quote } from "../base/wording.js";
import type { FlagSet } from "../text/flag-set.js";

/** The commands that open an input through the table of formats. */
export const READING_COMMANDS = [
  "info",
  "decode",
  "explain",
  "check",
  "diff",
  "migrate",
  "patch",
  "convert",
  "route",
  "view",
  "inspect",
  "traffic",
  "merge",
] as const;
export type CommandName = (typeof READING_COMMANDS)[number] | "encode";

/** A flag that belongs to a format. Commands offer it, and refuse it for an input of another format. */
export interface OptionSpec {
  /** Such as `--entity <N>`. */
  readonly flags: string;
  readonly description: string;
  readonly commands: readonly CommandName[];
  readonly repeatable?: boolean;
}

/** A flag with the type of its value. `texts` has each value that was given, and is undefined if the flag was not. */
export interface Flag<Value> extends OptionSpec {
  read(texts: readonly string[] | undefined): Value;
}
export type FlagTable = Readonly<Record<string, Flag<unknown>>>;
export type FlagValues<Table extends FlagTable> = { readonly [Key in keyof Table]: ReturnType<Table[Key]["read"]> };

type Commands = readonly CommandName[];
type Parse<Value> = (option: string, text: string) => Value;
const asText = (_: string, text: string): never => text as never;

/** A flag without a value. */
export function toggle(flags: string, description: string, commands: Commands): Flag<boolean> {
  return { flags, description, commands, read: (texts) => texts !== undefined };
}

export function single<V = string>(
  flags: string,
  description: string,
  commands: Commands,
  parse: Parse<V> = asText,
): Flag<V | undefined> {
  return { flags, description, commands, read: (texts) => texts && parse(optionName({ flags }), texts.at(-1) ?? "") };
}

export function repeated<V = string>(
  flags: string,
  description: string,
  commands: Commands,
  parse: Parse<V> = asText,
): Flag<V[] | undefined> {
  const read = (texts?: readonly string[]): V[] | undefined => texts?.map((text) => parse(optionName({ flags }), text));
  return { flags, description, commands, repeatable: true, read };
}

/** Repeated, and also split at commas. */
export function listed<V = string>(
  flags: string,
  description: string,
  commands: Commands,
  parse?: Parse<V>,
): Flag<V[] | undefined> {
  const each = repeated(flags, description, commands, parse);
  return { ...each, read: (texts) => each.read(texts?.flatMap(splitAtCommas)) };
}

/** A flag of `patch` whose values name bits. */
export function flagBits(flags: string, description: string, flagSet: FlagSet<string>): Flag<number> {
  const read = (texts: readonly string[] = []): number => {
    const bits = attempt(() => flagSet.parse(texts));
    if (typeof bits === "number") return bits;
    throw new PathpackError("usage", `bad value for --${optionName({ flags })}`, {
      expected: bits.expected,
      found: bits.found,
    });
  };
  return { flags, description, commands: ["patch"], repeatable: true, read };
}

export function splitAtCommas(text: string): string[] {
  return text.split(",").map((item) => item.trim());
}

export function choiceOf<const T extends string>(choices: readonly T[]): Parse<T> {
  return (option, text) => parseChoice(option, text, choices);
}

export function optionName({ flags }: Pick<OptionSpec, "flags">): string {
  return flags.slice(2).split(" ")[0];
}

/** The format flags that were given, by their names without dashes in front. A switch has no values. */
export class Options {
  constructor(
    private readonly values: ReadonlyMap<string, readonly string[]> = new Map(),
    /** While several formats share `--limit`, the names that any of them has. */
    private readonly sharedLimits?: Set<string>,
  ) {}

  /** For inputs of several formats, opened by `open`: a limit's name is unknown only if none of them has it. */
  async sharing<T>(open: (options: Options) => Promise<T>): Promise<T> {
    const names = new Set<string>();
    const opened = await open(new Options(this.values, names));
    this.limits(Object.fromEntries([...names].map((name) => [name, 0])));
    return opened;
  }

  get names(): string[] {
    return [...this.values.keys()];
  }

  /** As they would be typed. */
  get arguments(): string[] {
    return [...this.values].flatMap(([name, values]) =>
      values.length === 0 ? [`--${name}`] : values.flatMap((value) => [`--${name}`, value]),
    );
  }

  /** Only the flags that another command has too, for advice that names that command. */
  takenBy(command: CommandName, specs: readonly OptionSpec[]): Options {
    const names = ["as", ...specs.filter(({ commands }) => commands.includes(command)).map(optionName)];
    return new Options(new Map([...this.values].filter(([name]) => names.includes(name))));
  }

  /** The values of a table's flags. Each is parsed when it is asked for, so a bad one is refused by what needs it. */
  of<Table extends FlagTable>(table: Table): FlagValues<Table> {
    const get = (_: object, key: string): unknown => table[key]?.read(this.values.get(optionName(table[key])));
    return new Proxy({}, { get }) as FlagValues<Table>;
  }

  /** The first of a table's flags that was given, as it is typed. */
  firstOf(table: FlagTable): string | undefined {
    const name = Object.values(table)
      .map(optionName)
      .find((own) => this.values.has(own));
    return name && `--${name}`;
  }

  /** The format's limits, with those raised by `--limit NAME=N`. An unknown name is an error. */
  limits<Name extends string>(defaults: Readonly<Record<Name, number>>): Record<Name, number> {
    const limits: Record<Name, number> = { ...defaults };
    for (const name of Object.keys(defaults)) this.sharedLimits?.add(name);
    for (const setting of this.values.get("limit")?.flatMap(splitAtCommas) ?? []) {
      const [name, value, extra] = setting.split("=");
      if (value === undefined || extra !== undefined) throw badValue("limit", setting, "NAME=N");
      if (this.sharedLimits && !Object.hasOwn(defaults, name.toLowerCase())) continue;
      limits[parseChoice("limit", name, Object.keys(defaults) as Name[])] = parseInteger("limit", value);
    }
    return limits;
  }
}

export function parseChoice<T extends string>(option: string, text: string, choices: readonly T[]): T {
  const choice = choices.find((candidate) => candidate.toLowerCase() === text.toLowerCase());
  if (choice === undefined) throw badValue(option, text, `one of ${choices.join(", ")}`);
  return choice;
}

export function parseInteger(option: string, text: string, min = 0, max = Number.MAX_SAFE_INTEGER): number {
  const value = /^[+-]?\d+$/.test(text.trim()) ? Number(text) : Number.NaN;
  if (value >= min && value <= max) return value;
  throw badValue(option, text, `a whole number from ${min}${max < Number.MAX_SAFE_INTEGER ? ` to ${max}` : ""}`);
}

export function badValue(option: string, text: string, expected: string): PathpackError {
  return new PathpackError("usage", `bad value for --${option}`, { expected, found: quote(text) });
}

/** For a format that has limits, which it names. */
export function limitOption(names: string): Flag<string[] | undefined> {
  return listed("--limit <NAME=N>", `raise a limit; ${names}`, [...READING_COMMANDS, "encode"]);
}
