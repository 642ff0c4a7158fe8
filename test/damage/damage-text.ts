// Damage to text, by what it is made of: words, lines, JSON values, XML elements, and its encoding.

import { textOf, utf8 } from "./corpus.js";
import { damageBytes, damageList, damageOne, edgeNear, repeatedly } from "./damage-bytes.js";
import { PLANTED } from "./inert-text.js";

const NUMBERS = [
  ..."-1 -0 0.5 -2 11 12 13 16 32767 32768 -32769 65535 65536 2147483648 4294967295 4294967296 -2147483649".split(" "),
  ..."9007199254740993 18446744073709551616 1e9 -1e9 1e21 3.4e38 -3.4e38 1e39 1e308 1e999 -1e999 1e-46".split(" "),
  "9".repeat(400),
];
const WORDS = [
  ..."NaN NaN(0x7fa00001) NaN(0x1) Infinity -Infinity 0x10 1,5 1. .e1 +1 1.#QNAN null true false".split(" "),
  ..."__proto__ constructor toString length . .. ../up a/../../up a\\..\\..\\up $& %s é \ud800 \ufeff İ".split(" "),
  "",
  " ",
  "x".repeat(3000),
];
const PUNCTUATION = [
  ..."\"',;\t\r\n\0\x1a#\\{}[]:<>&=/|",
  "\r\n",
  '""',
  "\\u",
  "&#27;",
  "&#x9b;",
  "&x;",
  "<!--",
  "]]>",
];
const STRETCH = 60_000;
const TOKEN = /[\w.+-]+/g;

export function strangeText(random) {
  return random.pick(random.chance(0.6) ? PLANTED : WORDS);
}

function strangeNumber(text, random) {
  return random.chance(0.5) ? random.pick(NUMBERS) : String(edgeNear(Number(text), random));
}

function tokenIn(text, random) {
  TOKEN.lastIndex = random.below(text.length);
  const found = TOKEN.exec(text) ?? TOKEN.exec(text);
  if (!found) return { start: 0, end: 0, word: "" };
  let start = found.index;
  while (start > 0 && /[\w.+-]/.test(text[start - 1])) start--;
  return { start, end: TOKEN.lastIndex, word: text.slice(start, TOKEN.lastIndex) };
}

function damageWord(text, random, quote = (word) => word) {
  const { start, end, word } = tokenIn(text, random);
  let other = random.chance(0.3) ? tokenIn(text, random).word : quote(strangeText(random));
  if (/^-?\d/.test(word) && random.chance(0.8)) other = strangeNumber(word, random);
  // A name must change everywhere for the rest to keep referring to it.
  if (/^[a-z]{3}/i.test(word) && random.chance(0.3)) return text.replaceAll(word, () => other);
  return text.slice(0, start) + other + text.slice(end);
}

export function damageLines(text, random) {
  if (random.chance(0.65)) return damageWord(text, random);
  if (random.chance(0.55)) return damageList(text.split("\n"), random).join("\n");
  const at = random.below(text.length);
  return random.pick([
    () => text.slice(0, at),
    () => text.slice(0, at) + random.pick(PUNCTUATION) + text.slice(at + random.below(2)),
    () => text.slice(0, at) + random.pick(PUNCTUATION).repeat(random.pick([2, 70, 3000])) + text.slice(at),
    () => text.replaceAll(random.pick([",", "\n", " ", "."]), random.pick(PUNCTUATION)),
  ])();
}

export function damageCsv(text, random) {
  if (random.chance(0.6)) return damageLines(text, random);
  if (random.chance(0.7)) return damageWord(text, random, (word) => `"${word.replaceAll('"', '""')}"`);
  const rows = text.split("\n").map((line) => line.split(","));
  const columns = damageList([...rows[0].keys()], random);
  return rows.map((row) => columns.map((column) => row[column]).join()).join("\n");
}

// Marks text that goes into the JSON as it stands, such as 1e999, which no value would give.
const literal = (text) => `<<${text}>>`;

function damageValue(value, random) {
  if (value !== null && typeof value === "object" && random.chance(0.93)) {
    if (Array.isArray(value))
      return random.chance(0.8) ? damageOne(value, random, damageValue) : damageList(value, random);
    const entries = Object.entries(value);
    if (random.chance(0.06)) return Object.fromEntries(damageList(entries, random));
    if (random.chance(0.04)) return Object.fromEntries([...entries, [strangeText(random), 1]]);
    const nested = entries.filter(([, inner]) => typeof inner === "object");
    const [key, inner] = random.pick(nested.length > 0 && random.chance(0.6) ? nested : entries) ?? [];
    return { ...value, [key]: damageValue(inner, random) };
  }
  if (typeof value === "number" && random.chance(0.75)) return literal(strangeNumber(value, random));
  if (random.chance(typeof value === "string" ? 0.75 : 0.2)) return strangeText(random);
  if (random.chance(0.04)) return literal("[".repeat(20_000) + "]".repeat(20_000));
  return random.pick([null, true, -1, 0.5, [], {}, [value], [null], { length: 2 ** 31 }, { toString: 1, valueOf: 1 }]);
}

export function damageJson(text, random) {
  let value;
  try {
    value = random.chance(0.8) && !text.includes("[".repeat(100)) ? JSON.parse(text) : undefined;
  } catch {}
  if (value === undefined) return damageLines(text, random);
  return JSON.stringify(damageValue(value, random)).replace(/"<<([^"]*)>>"/g, "$1");
}

export function damageNdjson(text, random) {
  return random.chance(0.2) ? damageLines(text, random) : damageOne(text.split("\n"), random, damageJson).join("\n");
}

const asReferences = (word) => word.replace(/[^\w ]/g, (letter) => `&#${letter.charCodeAt(0)};`);

export function damageXml(text, random) {
  if (random.chance(0.2)) return damageLines(text, random);
  const isValue = random.chance(0.6);
  const found = random.pick([...text.matchAll(isValue ? /(?<==")[^"]*|(?<=>)[^<>]*\w[^<>]*/g : /<(\w+)[^<>]*>/g)]);
  if (!found) return text;
  const { index, 0: match, 1: name } = found;
  const closing = isValue || match.endsWith("/>") ? -1 : text.indexOf(`</${name}>`, index);
  const old = closing < 0 ? match : text.slice(index, closing + name.length + 3);
  const values = [
    () => strangeNumber(old, random),
    () => asReferences(strangeText(random)),
    () => damageWord(old, random),
  ];
  const elements = [
    () => "",
    () => old.repeat(random.pick([2, 2, 33])),
    () => `<${name}/>`,
    () => `<${name}>`.repeat(100) + old + `</${name}>`.repeat(100),
    () => `<![CDATA[${old}]]>`,
    () => old.replaceAll(name, random.pick(["__proto__", "constructor", "Item", "object"])),
    () => old.replace(/ \w+="[^"]*"/, ""),
  ];
  return text.slice(0, index) + random.pick(isValue ? values : elements)() + text.slice(index + old.length);
}

/** A long run of one character or of one part of the text, on which quadratic time shows. */
function stretch(text, random) {
  const { start, end, word } = tokenIn(text, random);
  const lines = text.split(/(?<=\n)/);
  const first = random.below(lines.length);
  if (random.chance(0.3)) {
    const part = lines.slice(first, first + random.pick([1, 1, 2, 13])).join("") || "\n";
    return lines.toSpliced(first, 0, part.repeat(STRETCH / part.length)).join("");
  }
  const unit = random.pick([
    " ",
    " ",
    "\n",
    "0",
    "0",
    "a",
    "a/",
    ". ",
    `${word || 0} `,
    random.pick(PUNCTUATION),
    random.pick(PUNCTUATION),
  ]);
  const at = random.pick([0, start, start, end, end, text.length]);
  return text.slice(0, at) + unit.repeat(STRETCH / unit.length) + random.pick(["", "x", "!"]) + text.slice(at);
}

/** Makes damage to text into damage to a file. */
export function inFile(damage) {
  return (bytes, random) => {
    const text = (random.chance(0.001) ? stretch : repeatedly(damage))(textOf(bytes), random);
    if (random.chance(0.9)) return utf8(text);
    const encoded = random.pick([
      () => Buffer.from(`\ufeff${text}`, "utf16le"),
      () => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
      () => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`),
      () => Buffer.from(text, "latin1"),
    ])();
    return random.chance(0.5) ? damageBytes(new Uint8Array(encoded), random) : new Uint8Array(encoded);
  };
}
