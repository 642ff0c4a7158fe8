// Files in and out of the page.

import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";
import type { ChosenFile } from "../protocol.js";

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
