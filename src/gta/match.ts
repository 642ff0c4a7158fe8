/** Pairs items of equal key, in their order. `partners` gets the candidate of each item that has one. */
export function matchBy<T>(
  candidates: readonly T[],
  items: readonly T[],
  keyOf: (item: T) => string,
  partners: Map<T, T>,
): void {
  const waiting = new Map<string, T[]>();
  for (const item of candidates.toReversed()) {
    const key = keyOf(item);
    if (!waiting.get(key)?.push(item)) waiting.set(key, [item]);
  }
  for (const item of items) {
    const partner = waiting.get(keyOf(item))?.pop();
    if (partner) partners.set(item, partner);
  }
}
