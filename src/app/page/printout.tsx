import type { JSX } from "preact";

/** Text whose lines and columns matter. */
export function Printout({ id, text }: { id?: string; text: string }): JSX.Element {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <pre id={id} tabIndex={0}>
      {text}
    </pre>
  );
}
