import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Viewport } from "../../draw/viewport.js";
import type { Scene } from "../../scene.js";
import type { CardSubject } from "../model/subjects.js";
import { IconButton } from "../parts/icons.js";
import { listenForGestures } from "./gestures.js";
import { MapCanvas } from "./map-canvas.js";
import { pick } from "./pick.js";

interface Props {
  readonly scene: Scene;
  /** Is given the map, for the page to draw on and move. */
  readonly handle: { current: MapCanvas | undefined };
  onMove(view: Viewport): void;
  onPick(subject: CardSubject | undefined, byKeyboard: boolean): void;
  onTakeBack(): void;
  readonly hasCards: boolean;
}

const KEYS = "Arrow keys move, with Shift slowly. + and − zoom. Enter opens what is nearest to the cross.";

/** The canvas, with its buttons and its scale. Those that change on every frame are set directly. */
export function MapView(props: Props): JSX.Element {
  const { handle } = props;
  const latest = useRef(props);
  latest.current = props;
  const canvas = useRef<HTMLCanvasElement>(null);
  const scale = useRef<HTMLDivElement>(null);
  const position = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    const map = new MapCanvas(canvas.current as HTMLCanvasElement, latest.current.scene, (view) => {
      const { pixels, label } = view.scaleBar();
      scale.current?.style.setProperty("width", `${pixels}px`);
      scale.current?.replaceChildren(label);
      latest.current.onMove(view);
    });
    listenForGestures(map, {
      onPick(aim) {
        const { scene, onPick } = latest.current;
        onPick(map.drawing && pick(scene, map.drawing, map.view, aim), aim.byKeyboard);
      },
      onTakeBack: () => latest.current.onTakeBack(),
      isCostly: () => latest.current.hasCards,
    });
    map.canvas.addEventListener("pointermove", ({ offsetX, offsetY }) => {
      position.current?.replaceChildren(
        `${map.view.worldX(offsetX).toFixed(1)},${map.view.worldY(offsetY).toFixed(1)}`,
      );
    });
    handle.current = map;
    return () => map.close();
  }, [handle]);

  return (
    <div class="map">
      {/* biome-ignore lint/a11y/noInteractiveElementToNoninteractiveRole: the role hands the arrow keys to the map */}
      <canvas id="map" ref={canvas} tabIndex={0} role="application" aria-label="Map" aria-describedby="keys" />
      <div class="cross" />
      <p id="keys">{KEYS}</p>
      <div class="controls">
        <IconButton icon="plus" label="Zoom in" onClick={() => handle.current?.zoom(2)} />
        <IconButton icon="minus" label="Zoom out" onClick={() => handle.current?.zoom(0.5)} />
        <IconButton icon="frame" label="Show the whole map" onClick={() => handle.current?.frame()} />
      </div>
      <div class="measures">
        <div id="position" ref={position} />
        <span title="North is up">N ↑</span>
        <div id="scale" ref={scale} />
      </div>
    </div>
  );
}
