// Code that writes `id.ToString()` may parse it again, so a random text is no record that it could have saved.
// This finds, by trying, a text that the code takes for each such field.

import type { ComponentLayout } from "../../layout/definition.js";
import { type FlatRecord, remakeRecord } from "../../layout/evolution/records.js";
import type { RecordReply } from "./protocol.js";

/** Code that takes this one parses nothing. */
const NONSENSE = "?é x";
// biome-ignore format: a table
const SAMPLES = [
  NONSENSE, "0f8fad5b-d9cb-469f-a165-70867728950e", "0f8fad5bd9cb469fa16570867728950e", "1", "1.2", "True",
  "2024-01-02T03:04:05.0000000", "1:2:3", "1,2,3", "1;2;3", "1|2|3", "AQID", "{}", "[]", "",
];
const MOST_TRIES = 4000;
const PARSE_ERROR = /(Format|Overflow|Argument|Index|InvalidData|InvalidOperation|Json|Xml|Value)\w*(Exception|Error)/;

/** Undefined if the adapter gave no proper reply. */
type Load = (record: FlatRecord) => Promise<RecordReply | undefined>;

export class ParsedTexts {
  /** By a field's key. Null if the code takes none of the samples. */
  private readonly chosen = new Map<string, string | null>();
  private readonly tried = new Set<string>();

  /** Only a field that the layout marks as adjusted can be parsed. */
  async learn(layout: ComponentLayout, record: FlatRecord, load: Load): Promise<void> {
    const open = record.leaves.filter(
      ({ type, adjusted, key }) => type === "string" && adjusted && !this.tried.has(key),
    );
    const keys = [...new Set(open.map(({ key }) => key))];
    if (keys.length === 0) return;
    for (const key of keys) this.tried.add(key);

    const errors = new Set<string>();
    const scoreOf = async (texts: readonly string[]): Promise<number> => {
      const made = remakeRecord(layout, this.put(layout, record), ({ key }) => texts[keys.indexOf(key)]);
      const reply = made && (await load(made));
      if (reply?.status === "ok") return 2 + texts.filter((text) => comesBack(text, reply.bytes)).length;
      if (reply?.status !== "error" || !PARSE_ERROR.test(reply.text)) return 1;
      errors.add(reply.text);
      return 0;
    };
    let best = { texts: keys.map(() => NONSENSE), score: -1 };
    const offer = async (texts: string[]): Promise<void> => {
      const score = await scoreOf(texts);
      if (score > best.score) best = { texts, score };
    };
    for (const texts of combinations(keys.length)) if (best.score < 2) await offer(texts);
    // Of the texts that are taken, one that comes back as it was tests the most.
    for (const at of best.score >= 2 ? keys.keys() : [])
      for (const sample of SAMPLES) await offer(best.texts.with(at, sample));

    // One error for every text has another cause.
    if (best.score === 0 && errors.size === 1) return;
    for (const [at, key] of keys.entries()) {
      if (best.score === 0) this.chosen.set(key, null);
      else if (best.texts[at] !== NONSENSE) this.chosen.set(key, best.texts[at]);
    }
  }

  put(layout: ComponentLayout, record: FlatRecord): FlatRecord {
    if (!record.leaves.some(({ key }) => this.chosen.get(key) != null)) return record;
    const text = ({ type, key }: { type: string; key: string }): string | undefined =>
      type === "string" ? (this.chosen.get(key) ?? undefined) : undefined;
    return remakeRecord(layout, record, text) ?? record;
  }

  /** A parsed field whose text the code may never have written. */
  doubtful({ leaves }: FlatRecord): string | undefined {
    return leaves.find(
      ({ type, key, value }) => type === "string" && this.chosen.has(key) && this.chosen.get(key) !== value,
    )?.key;
  }
}

/** First those in which all are alike, then all others up to a limit. */
function* combinations(length: number): Generator<string[]> {
  for (const sample of SAMPLES) yield Array(length).fill(sample);
  const base = SAMPLES.length;
  for (let number = 0; length > 1 && number < Math.min(base ** length, MOST_TRIES); number++)
    yield Array.from({ length }, (_, at) => SAMPLES[Math.floor(number / base ** at) % base]);
}

function comesBack(text: string, written: Uint8Array): boolean {
  // A text is stored behind its length, as an i32.
  return new TextDecoder().decode(written).includes(`${String.fromCharCode(text.length, 0, 0, 0)}${text}`);
}
