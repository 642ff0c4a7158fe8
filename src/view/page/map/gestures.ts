import type { Viewport } from "../../draw/viewport.js";
import type { MapCanvas } from "./map-canvas.js";

const KEY_STEP = 80;
/** Most double clicks are quicker. A slower one takes its first click back. */
const DOUBLE_CLICK_MS = 250;
/** In pixels: how far a pointer may slip in a click, and how far from its aim it may land. */
const POINTERS = { mouse: { slack: 4, reach: 8 }, finger: { slack: 10, reach: 18 } };

export interface Aim {
  readonly left: number;
  readonly top: number;
  readonly reach: number;
  /** How far the pointer may be from where the user meant it to be. */
  readonly slack: number;
  readonly byKeyboard: boolean;
}

interface Picking {
  onPick(aim: Aim): void;
  /** The click was the first half of a double click. */
  onTakeBack(): void;
  /** Whether a click would close something, and so should wait to see if a second follows. */
  isCostly(): boolean;
}

/** Drag, wheel, pinch, click, double click and keys. */
export function listenForGestures(map: MapCanvas, { onPick, onTakeBack, isCostly }: Picking): void {
  const { canvas } = map;
  const pointers = new Map<number, [number, number]>();
  let travelled = 0;
  let pointer = POINTERS.mouse;
  const pan = (right: number, down: number): void => map.moveTo(map.view.panned(right, down));

  canvas.addEventListener("pointerdown", ({ pointerId, pointerType, offsetX, offsetY }) => {
    canvas.setPointerCapture(pointerId);
    travelled = pointers.size > 0 ? Number.POSITIVE_INFINITY : 0;
    pointer = pointerType === "mouse" ? POINTERS.mouse : POINTERS.finger;
    pointers.set(pointerId, [offsetX, offsetY]);
  });
  canvas.addEventListener("pointermove", ({ pointerId, offsetX, offsetY }) => {
    const last = pointers.get(pointerId);
    if (!last) return;
    pointers.set(pointerId, [offsetX, offsetY]);
    const [right, down] = [offsetX - last[0], offsetY - last[1]];
    travelled += Math.hypot(right, down);
    pan(right / pointers.size, down / pointers.size);
    const other = [...pointers].find(([id]) => id !== pointerId)?.[1];
    if (!other) return;
    const spread = (x: number, y: number): number => Math.max(Math.hypot(x - other[0], y - other[1]), 1);
    map.zoom(spread(offsetX, offsetY) / spread(...last), (offsetX + other[0]) / 2, (offsetY + other[1]) / 2);
  });
  for (const end of ["pointerup", "pointercancel"] as const)
    canvas.addEventListener(end, ({ pointerId }) => pointers.delete(pointerId));
  let waiting: number | undefined;
  let viewOfPick: Viewport | undefined;
  const stopWaiting = (): void => {
    clearTimeout(waiting);
    delete canvas.dataset.waiting;
  };
  // Not on pointerup: after that a touch screen still sends a click, to whatever has appeared under the finger.
  canvas.addEventListener("click", ({ offsetX: left, offsetY: top, detail: clicks }) => {
    stopWaiting();
    if (clicks > 1) return;
    viewOfPick = undefined;
    if (travelled > pointer.slack) return;
    const pickHere = (): void => {
      stopWaiting();
      viewOfPick = map.view;
      onPick({ left, top, ...pointer, byKeyboard: false });
    };
    if (!isCostly()) return pickHere();
    canvas.dataset.waiting = "";
    waiting = window.setTimeout(pickHere, DOUBLE_CLICK_MS);
  });
  canvas.addEventListener("dblclick", ({ offsetX, offsetY }) => {
    if (viewOfPick) {
      onTakeBack();
      map.moveTo(viewOfPick);
    }
    map.zoom(2, offsetX, offsetY);
  });
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32);
    map.zoom(2 ** (-pixels / 250), event.offsetX, event.offsetY);
  });

  const pickCentre = (): void => {
    const { width, height } = map.view;
    onPick({
      left: width / 2,
      top: height / 2,
      reach: Math.max(width, height) / 2,
      slack: POINTERS.finger.slack,
      byKeyboard: true,
    });
  };
  const keys: Record<string, ((step: number) => void) | undefined> = {
    ArrowLeft: (step) => pan(step, 0),
    ArrowRight: (step) => pan(-step, 0),
    ArrowUp: (step) => pan(0, step),
    ArrowDown: (step) => pan(0, -step),
    "+": () => map.zoom(1.5),
    "=": () => map.zoom(1.5),
    "-": () => map.zoom(1 / 1.5),
    "0": () => map.frame(),
    Enter: pickCentre,
    " ": pickCentre,
  };
  canvas.addEventListener("keydown", (event) => {
    const action = event.ctrlKey || event.metaKey || event.altKey ? undefined : keys[event.key];
    if (action) event.preventDefault();
    action?.(event.shiftKey ? KEY_STEP / 10 : KEY_STEP);
  });
}
