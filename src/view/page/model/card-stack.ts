import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Scene } from "../../scene.js";
import type { MapCanvas } from "../map/map-canvas.js";
import { addVisit, type Centre, onVisit } from "./address.js";
import { boundsAround, extentOf, highlightOf } from "./highlights.js";
import type { CardSubject } from "./subjects.js";

/** In metres: a few blocks, by which a player can tell where in the city something small is. */
const LEAST_SPAN = 300;

export interface OpenCard {
  readonly key: number;
  readonly subject: CardSubject;
  /** What had the focus, and what the map showed, before it opened. */
  readonly opener: Element | null;
  readonly before?: Centre;
}

export interface CardStack {
  readonly cards: readonly OpenCard[];
  /** `alone` closes the others. `go` moves the map there. */
  open(subject: CardSubject, how: { alone?: boolean; go?: boolean; focus?: boolean }): void;
  turnTo(subject: CardSubject): void;
  /** Closes all but the first `count` cards. Unless it is to `stay`, the map goes back too. */
  keep(count: number, how?: { stay?: boolean }): void;
  /** Puts back cards that were open. */
  restore(cards: readonly OpenCard[]): void;
}

/** The open cards. Those beneath the top one stay in the page, so that going back finds them as they were left. */
export function useCardStack(scene: Scene, map: { current: MapCanvas | undefined }, first?: CardSubject): CardStack {
  const [cards, setCards] = useState<readonly OpenCard[]>(first ? [{ key: 0, subject: first, opener: null }] : []);
  const nextKey = useRef(1);
  // The focus and the map can move only once the page has its new layout.
  const afterLayout = useRef<() => void>(undefined);
  useLayoutEffect(() => {
    map.current?.fitWindow();
    map.current?.select(highlightOf(scene, cards.at(-1)?.subject));
    afterLayout.current?.();
    afterLayout.current = undefined;
  }, [cards]);

  const focusCard = (): void => document.querySelector<HTMLElement>("#card h2")?.focus({ preventScroll: true });
  const latest = useRef(cards);
  latest.current = cards;
  useLayoutEffect(() => {
    const left = new Map<number, { cards: readonly OpenCard[]; view?: Centre }>();
    return onVisit((to, from, byBrowser) => {
      if (!from.isAway) left.set(from.id, { cards: latest.current, view: map.current?.view });
      if (!byBrowser || to.isAway) return;
      const { cards: next = [], view } = left.get(to.id) ?? {};
      // A card's own arrow leaves an entry that shows the same as the one before.
      if (next.at(-1) === latest.current.at(-1))
        return from.isAway ? undefined : history.go(Math.sign(to.id - from.id));
      const opener = next.length < latest.current.length ? latest.current[next.length].opener : null;
      setCards(next);
      afterLayout.current = () => {
        if (view) map.current?.moveTo(view);
        returnFocus(opener, next.length);
      };
    });
  }, []);
  const returnFocus = (opener: Element | null, cardsLeft: number): void => {
    const canTakeFocus = opener instanceof HTMLElement && opener.isConnected && opener !== document.body;
    if (canTakeFocus) opener.focus({ preventScroll: true });
    else if (cardsLeft > 0) focusCard();
    else map.current?.canvas.focus();
  };
  return {
    cards,
    restore: setCards,
    open(subject, { alone, go, focus }) {
      addVisit();
      const before = go && !alone ? map.current?.view : undefined;
      setCards([...(alone ? [] : cards), { key: nextKey.current++, subject, opener: document.activeElement, before }]);
      afterLayout.current = () => {
        const lines = extentOf(scene, subject);
        // A broken element must be told from the lanes beside it.
        const isElement = subject.kind === "finding" && scene.marks[subject.index].finding.element !== undefined;
        const bounds = boundsAround(lines, scene.paths && !isElement ? LEAST_SPAN : 0);
        const isInView = lines.some((line) => line.some(([x, y]) => map.current?.view.shows(x, y)));
        if (bounds && (go || (!isInView && lines.length === 1))) map.current?.frame(bounds);
        if (focus) focusCard();
      };
    },
    turnTo(subject) {
      setCards(cards.map((card) => (card === cards.at(-1) ? { ...card, subject } : card)));
    },
    keep(count, { stay } = {}) {
      if (count >= cards.length) return;
      const { opener, before } = cards[count];
      if (stay) addVisit();
      setCards(cards.slice(0, count));
      afterLayout.current = () => {
        if (before && !stay) map.current?.moveTo(before);
        returnFocus(opener, count);
      };
    },
  };
}
