// Maps: a scene, drawn as GeoJSON, SVG or a page. Start at scene.ts.

export { graphToGeoJson, pathsToGeoJson, routeToGeoJson } from "./geojson.js";
export { graphScene } from "./graph-scene.js";
export { type SaveSceneOptions, saveScene } from "./save-scene.js";
export type { Grid, Mark, Scene, ScenePaths } from "./scene.js";
export { sceneToHtml } from "./to-html.js";
export { sceneToSvg } from "./to-svg.js";
