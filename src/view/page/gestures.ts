import type { MapCanvas } from "./map-canvas.js";

const CLICK_SLACK = 4;
const KEY_STEP = 80;

/** Drag, wheel, pinch, double click and keys. */
export function listenForGestures(map: MapCanvas, onClick: (left: number, top: number) => void): void {
  const { canvas } = map;
  const pointers = new Map<number, [number, number]>();
  let travelled = 0;
  const pan = (right: number, down: number): void => map.moveTo(map.view.panned(right, down));

  canvas.addEventListener("pointerdown", ({ pointerId, offsetX, offsetY }) => {
    canvas.setPointerCapture(pointerId);
    travelled = pointers.size > 0 ? Number.POSITIVE_INFINITY : 0;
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
  canvas.addEventListener("pointerup", ({ pointerId, offsetX, offsetY }) => {
    if (pointers.delete(pointerId) && travelled <= CLICK_SLACK) onClick(offsetX, offsetY);
  });
  canvas.addEventListener("pointercancel", ({ pointerId }) => pointers.delete(pointerId));
  canvas.addEventListener("dblclick", ({ offsetX, offsetY }) => map.zoom(2, offsetX, offsetY));
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32);
    map.zoom(2 ** (-pixels / 250), event.offsetX, event.offsetY);
  });

  const keys: Record<string, (() => void) | undefined> = {
    ArrowLeft: () => pan(KEY_STEP, 0),
    ArrowRight: () => pan(-KEY_STEP, 0),
    ArrowUp: () => pan(0, KEY_STEP),
    ArrowDown: () => pan(0, -KEY_STEP),
    "+": () => map.zoom(1.5),
    "=": () => map.zoom(1.5),
    "-": () => map.zoom(1 / 1.5),
    "0": () => map.frame(),
  };
  canvas.addEventListener("keydown", (event) => {
    const action = event.ctrlKey || event.metaKey ? undefined : keys[event.key];
    if (action) event.preventDefault();
    action?.();
  });
}
