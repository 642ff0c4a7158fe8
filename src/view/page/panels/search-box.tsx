import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { quote } from "../../../base/wording.js";
import { boundsAround } from "../model/highlights.js";
import { usePage } from "../model/page-context.js";
import { parsePosition, search } from "../model/search.js";
import { type CardSubject, thingOrChoice } from "../model/subjects.js";
import { Icon } from "../parts/icons.js";

export function SearchBox({ onFound }: { onFound(subject: CardSubject): void }): JSX.Element {
  const { scene, frame } = usePage();
  const [failure, setFailure] = useState("");
  const [firstNode] = scene.graph.nodes.names;
  const wanted = scene.paths ? "a street, an entity or X,Y" : "a node, a finding's place or X,Y";

  const submit = (form: HTMLFormElement): void => {
    const query = String(new FormData(form).get("query")).trim();
    const position = parsePosition(query);
    const bounds = position && boundsAround([[[...position, 0]]]);
    const found = bounds || query === "" ? undefined : thingOrChoice(search(scene, query), quote(query));
    if (bounds) frame(bounds);
    if (found) onFound(found);
    setFailure(bounds || found || query === "" ? "" : `Nothing matches ${quote(query)}. Try ${wanted}.`);
  };
  return (
    <search id="search">
      <form
        onSubmit={(event) => {
          event.preventDefault();
          submit(event.currentTarget);
        }}
      >
        <Icon name="search" />
        <input
          type="search"
          name="query"
          autocomplete="off"
          aria-label={`Find ${wanted}`}
          placeholder={scene.paths || !firstNode ? `Find ${wanted}` : `Find a node, such as ${firstNode}`}
          onInput={() => setFailure("")}
        />
      </form>
      <output>{failure}</output>
    </search>
  );
}
