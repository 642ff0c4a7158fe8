import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Scene } from "../../scene.js";
import type { MapCanvas } from "../map/map-canvas.js";
import type { Centre } from "./address.js";
import { boundsAround, highlightOf } from "./highlights.js";
import type { CardSubject } from "./subjects.js";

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
}

/** The open cards. Those beneath the top one stay in the page, so that going back finds them as they were left. */
export function useCardStack(scene: Scene, map: { current: MapCanvas | undefined }, first?: CardSubject): CardStack {
  const [cards, setCards] = useState<OpenCard[]>(first ? [{ key: 0, subject: first, opener: null }] : []);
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
  return {
    cards,
    open(subject, { alone, go, focus }) {
      const before = go && !alone ? map.current?.view : undefined;
      setCards([...(alone ? [] : cards), { key: nextKey.current++, subject, opener: document.activeElement, before }]);
      afterLayout.current = () => {
        const { lines } = highlightOf(scene, subject);
        const bounds = boundsAround(lines);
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
      setCards(cards.slice(0, count));
      afterLayout.current = () => {
        if (before && !stay) map.current?.moveTo(before);
        const canTakeFocus = opener instanceof HTMLElement && opener.isConnected && opener !== document.body;
        if (canTakeFocus) opener.focus({ preventScroll: true });
        else if (count > 0) focusCard();
        else map.current?.canvas.focus();
      };
    },
  };
}
