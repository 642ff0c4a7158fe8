import type { Names } from "../shape/names.js";

/** Such a name marks the end of an enum, which moves whenever it grows, and which no record holds. */
const END_MARK = /(^|[a-z_])(Count|Last|Max|All|COUNT|LAST|MAX|ALL)$/;

/** The first name whose old number would now be taken for something else. */
export function firstRenumbered(old: Names, now: Names): string | undefined {
  const entries = [...old.numbers].map(([name, number]) => ({ name, was: BigInt(number), is: now.numbers.get(name) }));
  const stays = entries.filter(({ was, is }) => is !== undefined && BigInt(is) === was);
  return entries.find(({ name, was, is }) => {
    if (is === undefined || BigInt(is) === was) return false;
    const isMask = old.isFlags && (was & (was - 1n)) !== 0n;
    const isEnd = END_MARK.test(name) && entries.every((other) => other.was <= was || END_MARK.test(other.name));
    // An insertion pushes a name just one place on. One that leaps over others to a free number, while its own number gets
    // a new name, has been given to a new value, as the game did with ParkingLaneFlags.SecondaryStart.
    const heir = [...now.numbers].find(([other, number]) => BigInt(number) === was && !old.numbers.has(other));
    const leaps = stays.some((other) => other.was > was && other.was < is);
    const isReused = heir !== undefined && leaps && entries.every((other) => other.was !== BigInt(is));
    return !isMask && !isEnd && !isReused;
  })?.name;
}
