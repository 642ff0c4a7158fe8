// Standard output, written so that its failures are the command's.

import { fstatSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { SingleBar } from "cli-progress";
import { messageOf, PathpackError } from "../base/errors.js";
import type { Progress } from "../base/progress.js";
import { jsonLine, printable, printableLines } from "../base/wording.js";
import { contentBytesOf } from "../formats/content.js";
import type { Content } from "../formats/format.js";

const COLOURS = { red: 31, yellow: 33, green: 32, dim: 2 };
const LINES_AT_ONCE = 1000;
const PROGRESS_DELAY_MS = 500;

let bar: SingleBar | undefined;

export function paint(colour: keyof typeof COLOURS, text: string, stream: NodeJS.WriteStream = process.stdout): string {
  const wanted = stream.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb";
  return wanted ? `\x1b[${COLOURS[colour]}m${text}\x1b[0m` : text;
}

export function note(text: string): void {
  say(`${paint("yellow", "note:", process.stderr)} ${printable(text)}`);
}

export function complain(text: string): void {
  say(`${paint("red", "error:", process.stderr)} ${printable(text)}`);
}

/** A line on standard error, which the caller has made printable. */
export function say(line: string): void {
  stopProgress();
  process.stderr.write(`${line}\n`);
}

/** Data, as it is. It stops when the reader has gone; the command goes on to its end and its status. */
export async function print(content: Content): Promise<void> {
  for await (const bytes of contentBytesOf(content)) {
    if (process.stdout.isTTY) stopProgress();
    await writeOutput(bytes);
    if (outputIsClosed()) return;
  }
}

/** Lines that may hold text from a file. */
export function printLines(lines: Iterable<string>): Promise<void> {
  function* batches(): Generator<string> {
    for (const part of inParts(lines)) yield printableLines(part);
  }
  return print(batches());
}

/** Many at a time, since there can be millions. Those before an error come out before it. */
export function* inParts<T>(items: Iterable<T>): Generator<T[]> {
  const part: T[] = [];
  try {
    for (const item of items) if (part.push(item) === LINES_AT_ONCE) yield part.splice(0);
  } finally {
    if (part.length > 0) yield part;
  }
}

/** The escapes of `printable` are also JSON's, so the values stay the same. */
export function printJson(value: unknown): Promise<void> {
  return printLines(JSON.stringify(value, null, 2).split("\n"));
}

/** `{"key":[…]}` with one item a line, streamed, since the list can be longer than a string. */
export function printJsonList(key: string, items: Iterable<object>, otherKeys = ""): Promise<void> {
  function* pieces(): Generator<string> {
    let separator = "\n";
    yield `{"${key}":[`;
    for (const item of items) {
      yield separator + jsonLine(item);
      separator = ",\n";
    }
    yield `${separator === "\n" ? "" : "\n"}]${otherKeys}}\n`;
  }
  return print(pieces());
}

/** A bar on standard error, on a terminal only, and only once the work has proved long. */
export function progress(label: string): Progress {
  if (!process.stderr.isTTY) return (): void => {};
  let next = Date.now() + PROGRESS_DELAY_MS;
  return (done, total) => {
    if (done >= total) return stopProgress();
    if (Date.now() < next) return;
    next = Date.now() + 100;
    bar ??= startBar(total);
    bar.setTotal(total);
    bar.update(done, { label });
  };
}

function startBar(total: number): SingleBar {
  // Required, not imported: the work that reports progress does not yield to the event loop.
  const library: typeof import("cli-progress") = createRequire(import.meta.url)("cli-progress");
  const format = "{label} [{bar}] {percentage}%";
  const started = new library.SingleBar({ format, clearOnComplete: true, linewrap: true, barsize: 30 });
  started.start(total, 0, { label: "" });
  return started;
}

function stopProgress(): void {
  bar?.stop();
  bar = undefined;
}

let closed = false;
const ignore = (): void => {};

/** Whether the reader has gone, as `head` does. That is no failure, but neither does it hide one. */
export function outputIsClosed(): boolean {
  return closed;
}

async function writeOutput(data: Uint8Array | string): Promise<void> {
  if (closed || data.length === 0) return;
  try {
    // To a file, Node's stream writes once, and does not see that the disk took only a part.
    if (fstatSync(1).isFile()) writeFileSync(1, data);
    else await writeToStream(data);
  } catch (error) {
    closed = ["EPIPE", "EOF", "ECONNRESET"].includes((error as NodeJS.ErrnoException).code ?? "");
    if (!closed)
      throw new PathpackError("io", `could not be written: ${messageOf(error)}`, { file: "standard output" });
  }
}

function writeToStream(data: Uint8Array | string): Promise<void> {
  // The callback gets the error. Without a listener, Node would throw it as well.
  process.stdout.off("error", ignore).on("error", ignore);
  return new Promise((resolve, reject) => process.stdout.write(data, (error) => (error ? reject(error) : resolve())));
}
