import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { quote } from "../../../base/wording.js";
import { boundsAround } from "../model/highlights.js";
import { usePage } from "../model/page-context.js";
import { parsePosition, search, suggestions } from "../model/search.js";
import { type CardSubject, thingOrChoice } from "../model/subjects.js";
import { Icon } from "../parts/icons.js";

export function SearchBox({ onFound }: { onFound(subject: CardSubject): void }): JSX.Element {
  const { scene, frame } = usePage();
  const [failure, setFailure] = useState<{ query: string; near: string[] }>();
  const input = useRef<HTMLInputElement>(null);
  const [firstNode] = scene.graph.nodes.names;
  const wanted = scene.paths ? "a name, an entity or X,Y" : "a node, a finding's place or X,Y";

  const find = (query: string): void => {
    const position = parsePosition(query);
    const bounds = position && boundsAround([[[...position, 0]]]);
    const found = bounds || query === "" ? undefined : thingOrChoice(search(scene, query), quote(query));
    if (bounds) frame(bounds);
    if (found) onFound(found);
    setFailure(bounds || found || query === "" ? undefined : { query, near: suggestions(scene, query) });
  };
  const takeSuggestion = (label: string): void => {
    Object.assign(input.current as HTMLInputElement, { value: label }).focus();
    find(label);
  };
  return (
    <search id="search">
      <form
        onSubmit={(event) => {
          event.preventDefault();
          find(input.current?.value.trim() ?? "");
        }}
      >
        <Icon name="search" />
        <input
          type="search"
          ref={input}
          autocomplete="off"
          aria-label={`Find ${wanted}`}
          placeholder={scene.paths || !firstNode ? `Find ${wanted}` : `Find a node, such as ${firstNode}`}
          onInput={() => setFailure(undefined)}
        />
      </form>
      <output>
        {failure &&
          `Nothing matches ${quote(failure.query)}. ${failure.near.length > 0 ? "Did you mean" : `Try ${wanted}.`}`}
        {failure?.near.map((label) => (
          <button type="button" class="link" key={label} onClick={() => takeSuggestion(label)}>
            {label}?
          </button>
        ))}
      </output>
    </search>
  );
}
