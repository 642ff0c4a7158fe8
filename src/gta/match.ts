/** Pairs items of equal key, in their order. `partners` gets each item's candidate, and those that it has are left alone. */
export function matchBy<T>(
  candidates: readonly T[],
  items: readonly T[],
  keyOf: (item: T) => string,
  partners: Map<T, T>,
): void {
  const waiting = new Map<string, T[]>();
  const taken = new Set(partners.values());
  for (const item of candidates.filter((candidate) => !taken.has(candidate)).reverse()) {
    const key = keyOf(item);
    if (!waiting.get(key)?.push(item)) waiting.set(key, [item]);
  }
  for (const item of items) {
    const partner = partners.has(item) ? undefined : waiting.get(keyOf(item))?.pop();
    if (partner) partners.set(item, partner);
  }
}
