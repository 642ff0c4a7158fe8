// Pairs things off, given what each possible pair costs.

export interface Offer<T> {
  readonly pair: [T, T];
  readonly cost: number;
}

/** It bounds the work on a file that piles its nodes up. */
const MOST_EXCHANGES = 8;

/**
 * Takes the cheapest first. That can strand two which both had a partner, as at a fork whose branches are equally long.
 * So partners are then exchanged along the pairs that are `isSure`, wherever that makes one pair more.
 */
export function choosePairs<T>(offers: readonly Offer<T>[], isSure: (pair: [T, T]) => boolean): [T, T][] {
  const partners = new Map<T, T>();
  const choices = new Map<T, Set<T>>();
  for (const { pair } of offers.toSorted((a, b) => a.cost - b.cost)) {
    const [a, b] = pair;
    if (!partners.has(a) && !partners.has(b)) partners.set(a, b).set(b, a);
    if (isSure(pair)) choices.set(a, (choices.get(a) ?? new Set()).add(b));
  }
  /** Whether it found one. A choice that is taken will do, if its partner finds another. */
  const findPartner = (one: T, tried: Set<T>): boolean => {
    tried.add(one);
    for (const choice of choices.get(one) ?? []) {
      if (tried.has(choice) || tried.size > 2 * MOST_EXCHANGES) continue;
      tried.add(choice);
      const rival = partners.get(choice);
      if (rival !== undefined && !findPartner(rival, tried)) continue;
      partners.set(one, choice).set(choice, one);
      return true;
    }
    return false;
  };
  for (const one of choices.keys()) if (!partners.has(one)) findPartner(one, new Set());
  const listed = new Set<T>();
  return [...partners].filter(([one, other]) => !listed.has(other) && listed.add(one));
}
