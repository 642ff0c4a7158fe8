// The page that opens files itself. worker/ runs the table of formats over the files that the user chose, and page/
// shows the results on the map of view/. The build bundles both into dist/pathpack.html. Start at page/app.tsx, or at
// worker/tasks.ts for what the page can ask of the worker.

export type { Chosen, Tasks } from "./protocol.js";
