// Text to be read or copied exactly.

import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";

/** Text whose lines and columns matter. */
export function Printout({ id, text }: { id?: string; text: string }): JSX.Element {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <pre id={id} tabIndex={0}>
      {text}
    </pre>
  );
}

/** Where the browser refuses the clipboard, it selects the element with that id instead. */
export function CopyButton({
  from,
  label,
  class: className,
}: {
  from: string;
  label: string;
  class: string;
}): JSX.Element {
  const [outcome, setOutcome] = useState("");
  const copy = async (): Promise<void> => {
    const source = document.getElementById(from) as HTMLElement;
    try {
      await navigator.clipboard.writeText(source.textContent ?? "");
      setOutcome("Copied");
    } catch {
      getSelection()?.selectAllChildren(source);
      setOutcome("Selected: copy it now");
    }
  };
  return (
    <button type="button" class={className} aria-live="polite" onClick={copy} onBlur={() => setOutcome("")}>
      {outcome || label}
    </button>
  );
}

/** A folder, to paste into a file dialog. */
export function CopyablePath({ path, label }: { path: string; label?: string }): JSX.Element {
  const id = useId();
  return (
    <div class="copyable">
      <p>
        {label && <small>{label}</small>}{" "}
        <code id={id}>{path.split(/(?<=\\)/).flatMap((step) => [step, <wbr key={step} />])}</code>
      </p>
      <CopyButton from={id} label="Copy" class="link" />
    </div>
  );
}
