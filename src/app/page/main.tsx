import { render } from "preact";
import { App } from "./app.js";
import { warmUp } from "./job.js";

document.getElementById("loading")?.remove();
render(<App />, document.body);
warmUp();
