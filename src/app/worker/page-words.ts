// The formats advise flags and commands. Where the page has a button or a tab for the same thing, it names that.

const PAGE_WORDS: readonly [advice: RegExp, words: string][] = [
  [/(pathpack )?check( --all)? (lists|names)/g, "the Findings tab $3"],
  [/give Game\.dll, (from .*?), with --layouts/g, "drop Game.dll on this page, $1"],
  [/give the mod's DLL or source with --layouts/g, "drop the mod's DLL on this page"],
  [
    /give the release that wrote this data with --layouts/g,
    "drop the DLL of the release that wrote this data on this page",
  ],
  [/--layouts adds one/g, "drop Game.dll or that mod's DLL on this page to add one"],
  // The folder that tells two releases of a DLL apart, which is the worker's own.
  [/dll-[0-9a-f]+\//g, ""],
  [/--network \w+ takes it( instead)?/g, "the Files tab shows it"],
  [/give ([\w ]+) as the first input/g, "drop $1 on this page too"],
];

/** Any other flag is said to be the command's, so that nobody looks for it on the page. */
export function inPageWords(message: string): string {
  const text = PAGE_WORDS.reduce((changed, [advice, words]) => changed.replace(advice, words), message);
  return /(^|\s)--[a-z]/.test(text) && !text.includes("pathpack ") ? `${text} (only in the pathpack command)` : text;
}
