/** What a layout calls a member, or a part of one: `m_QueueArea.radius` is `queueAreaRadius`, and `m_ID` is `id`. */
export function fieldName(path: readonly string[]): string {
  const words = path.map((name) => name.replace(/^(m_|_+)(?=.)/, "").replace(/[^\p{L}\p{N}]/gu, "_"));
  const text = words.map((word, index) => (index > 0 ? word[0].toUpperCase() + word.slice(1) : word)).join("");
  const name = text.replace(/^[A-Z]+(?![a-z])|^[A-Z]/, (start) => start.toLowerCase());
  // Neither a digit in front nor a name that every JavaScript object has can be a record's key.
  return /^\d/.test(name) || name in {} ? `_${name}` : name;
}
