// Files in and out of the page.

import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Chosen, ChosenFile } from "../protocol.js";

export interface Choice {
  readonly chosen: Chosen;
  /** A save of the same city to compare with. */
  readonly earlier?: Chosen;
}

export const EXAMPLE_ID = "example";

/** The id tells files apart without naming them, because it goes into the address. */
export function chosenOf(files: readonly ChosenFile[], flags?: Chosen["flags"]): Chosen {
  const facts = files.map(({ path, content }) => [path, content.size, modifiedAt(content)]);
  let hash = 0;
  for (const character of JSON.stringify([facts, flags])) hash = Math.imul(hash, 31) + character.charCodeAt(0);
  return { id: (hash >>> 0).toString(36), files, flags };
}

export function modifiedAt(content: Blob): number {
  return content instanceof File ? content.lastModified : 0;
}

interface ChooserProps {
  readonly kind: "file" | "files" | "folder";
  readonly class: string;
  readonly children: ComponentChildren;
  onChoose(files: ChosenFile[]): void;
}

export function Chooser({ kind, class: className, children, onChoose }: ChooserProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const onChange = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    const files = [...(currentTarget.files ?? [])];
    // Otherwise the same file could not be chosen twice.
    currentTarget.value = "";
    if (files.length > 0)
      onChoose(files.map((file) => ({ path: file.webkitRelativePath || file.name, content: file })));
  };
  const kindOfInput = kind === "folder" ? { webkitdirectory: true } : { multiple: kind === "files" };
  return (
    <>
      <button type="button" class={className} onClick={() => input.current?.click()}>
        {children}
      </button>
      <input type="file" hidden ref={input} onChange={onChange} {...kindOfInput} />
    </>
  );
}

export function download(content: Blob, name: string): void {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(content), download: name });
  link.click();
  // The browser may first ask where to save it.
  setTimeout(() => URL.revokeObjectURL(link.href), 600_000);
}
