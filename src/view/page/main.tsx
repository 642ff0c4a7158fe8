import { render } from "preact";
import { messageOf } from "../../base/errors.js";
import { unpackScene } from "../payload.js";
import { embeddedBytes } from "./embedded.js";
import { MapPage } from "./map-page.js";

embeddedBytes("scene")
  .then((bytes) => render(<MapPage scene={unpackScene(bytes)} />, document.body))
  .catch((error: unknown) =>
    render(
      <p class="broken" role="alert">
        The map could not be shown: {messageOf(error)}
      </p>,
      document.body,
    ),
  )
  .finally(() => document.getElementById("loading")?.remove());
