import { messageOf } from "../../base/errors.js";
import { unpackScene } from "../payload.js";
import { boundsOf, type Scene } from "../scene.js";
import { button, element } from "./dom.js";
import { listenForGestures } from "./gestures.js";
import { Inspector } from "./inspector.js";
import { MapCanvas } from "./map-canvas.js";
import { type PanelState, panelSections } from "./panel.js";
import { pick } from "./pick.js";

const REACH_PIXELS = 8;

async function loadScene(): Promise<Scene> {
  const text = atob(document.getElementById("scene")?.textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  const inflated = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate-raw"));
  return unpackScene(await new Response(inflated).arrayBuffer());
}

function start(scene: Scene): void {
  const canvas = element("canvas", {
    id: "map",
    tabIndex: 0,
    ariaLabel: "Map. Drag or use the arrow keys; scroll or use + and - to zoom.",
  });
  const scale = element("div", { id: "scale" });
  const position = element("div", { id: "position" });
  const panel = element("nav");
  const stage = element("main", {}, canvas, element("footer", {}, position, scale));
  document.body.append(panel, stage);

  const map = new MapCanvas(canvas, scene, (view) => {
    const { pixels, label } = view.scaleBar();
    scale.style.width = `${pixels}px`;
    scale.textContent = label;
  });
  const state: PanelState = { hidden: new Set(), hiddenOwners: new Set(), flag: scene.flag };
  const inspector = new Inspector(scene, map, state.hiddenOwners);
  panel.append(...panelSections(scene, map, inspector, state));
  const control = (text: string, title: string, action: () => void): HTMLElement =>
    Object.assign(button(action, text), { title, ariaLabel: title });
  const controls = element(
    "div",
    { id: "controls" },
    element("span", { title: "North is up" }, "N↑"),
    control("+", "Zoom in", () => map.zoom(2)),
    control("−", "Zoom out", () => map.zoom(0.5)),
    control("□", "Show the whole map", () => map.frame()),
  );
  stage.append(controls, inspector.card);

  listenForGestures(map, (left, top) => {
    const { view, strokes, layers } = map;
    const marks = layers.findings ? scene.marks : [];
    inspector.showPicked(pick(scene, strokes, marks, view.worldX(left), view.worldY(top), REACH_PIXELS / view.scale));
  });
  canvas.addEventListener("pointermove", ({ offsetX, offsetY }) => {
    position.textContent = `${map.view.worldX(offsetX).toFixed(1)},${map.view.worldY(offsetY).toFixed(1)}`;
  });
  addEventListener("keydown", ({ key }) => key === "Escape" && inspector.close());
  canvas.focus();
  map.frame(scene.route && boundsOf(scene.route.flat()));
}

loadScene()
  .then(start)
  .catch((error: unknown) => document.body.append(element("p", {}, `The map could not be shown: ${messageOf(error)}`)));
