// Names as people type them: without the accents, capitals or dashes that their keyboard makes hard.

/** Letters that Unicode does not take apart into a plain letter and an accent. */
const PLAIN: Readonly<Record<string, string>> = {
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ø: "o",
  ł: "l",
  đ: "d",
  ð: "d",
  þ: "th",
  ı: "i",
  ς: "σ",
};
/** How German and the Nordic languages write these without accents. */
const SPELT_OUT: Readonly<Record<string, string>> = { ä: "ae", ö: "oe", ü: "ue", ø: "oe", å: "aa" };

/**
 * The ways to type a name on any keyboard, in lower case: "Königstraße" gives "konigstrasse" and "koenigstrasse". Two
 * names are alike if they share one.
 */
export function plainSpellings(name: string): string[] {
  const lower = name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\p{Pd}−]/gu, "-")
    .replace(/[‘’ʼ]/g, "'")
    .replace(/\s+/g, " ")
    .trim();
  if (/^[ -~]*$/.test(lower)) return [lower];
  const replaced = (text: string, table: typeof PLAIN): string => text.replace(/[^ -~]/g, (own) => table[own] ?? own);
  // Only the accents of alphabets: in other scripts a mark is part of the letter.
  const plain = (text: string): string => replaced(text.normalize("NFD").replace(/[\u0300-\u036f]/g, ""), PLAIN);
  return [...new Set([plain(lower), plain(replaced(lower, SPELT_OUT))])];
}

/** The positions of the names that are `wanted` but for accents, capitals and spacing. */
export function speltAlike(wanted: string, names: readonly string[]): number[] {
  const spellings = plainSpellings(wanted);
  return [...names.keys()].filter((at) => plainSpellings(names[at]).some((own) => spellings.includes(own)));
}
