// Maps: a scene, drawn as GeoJSON, SVG or a page. Start at scene.ts. save/ makes the scene of a save, draw/ paints
// any scene, payload.ts packs one into a page, and page/ is the code that runs there.

export { graphToGeoJson, pathsToGeoJson, routeToGeoJson } from "./geojson.js";
export { graphScene } from "./graph-scene.js";
export { type SaveSceneOptions, saveScene } from "./save/save-scene.js";
export type {
  Bounds,
  Grid,
  Label,
  Mark,
  Scene,
  SceneChanges,
  SceneJam,
  ScenePaths,
  SceneRoads,
  Trait,
} from "./scene.js";
export { sceneToHtml } from "./to-html.js";
export { sceneToSvg } from "./to-svg.js";
