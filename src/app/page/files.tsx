// Files in and out of the page: choosing, dropping and downloading.

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Icon } from "../../view/page/parts/icons.js";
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

interface DownloadProps {
  readonly class: string;
  readonly label?: string;
  /** While the files are being made. */
  readonly isBusy?: boolean;
  readonly children: ComponentChildren;
  onStart(): void;
}

/** Presses that follow this closely are one, as those of a double click or a held key are. */
const ONE_PRESS_MS = 700;

export function DownloadButton({ class: className, label, isBusy, children, onStart }: DownloadProps): JSX.Element {
  const pressedAt = useRef(Number.NEGATIVE_INFINITY);
  const onClick = ({ timeStamp, detail: clicks }: MouseEvent): void => {
    if (!isBusy && clicks < 2 && timeStamp - pressedAt.current > ONE_PRESS_MS) onStart();
    pressedAt.current = timeStamp;
  };
  return (
    <button type="button" class={className} aria-label={label} aria-busy={isBusy} onClick={onClick}>
      <Icon name="download" /> {children}
    </button>
  );
}

export function download(content: Blob, name: string): void {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(content), download: name });
  link.click();
  // The browser may first ask where to save it.
  setTimeout(() => URL.revokeObjectURL(link.href), 600_000);
}

/** Takes what is dropped anywhere on the page. True while files are held over it. */
export function useDroppedFiles(onDrop: (files: Promise<ChosenFile[]>) => void): boolean {
  const [isDragging, setDragging] = useState(false);
  useLayoutEffect(() => {
    const listeners = new AbortController();
    const onDrag = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setDragging(event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null));
      if (event.type === "drop") onDrop(droppedFiles(event.dataTransfer));
    };
    for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, onDrag, listeners);
    return () => listeners.abort();
  }, []);
  return isDragging;
}

// There are two ways to read a dropped folder. Chromium refuses the older one to a page that was opened from disk, and
// other browsers lack the newer one.

type Handle = FileSystemFileHandle | (FileSystemDirectoryHandle & { values(): AsyncIterable<Handle> });
type Item = DataTransferItem & { getAsFileSystemHandle?(): Promise<Handle> };

/** The items must be taken at once: the browser empties them when the event is over. */
async function droppedFiles({ items }: DataTransfer): Promise<ChosenFile[]> {
  const lists = [...items].map((item: Item) => {
    const entry = item.webkitGetAsEntry();
    if (entry?.isDirectory) return item.getAsFileSystemHandle?.().then(filesOfHandle) ?? filesOfEntry(entry);
    const content = item.getAsFile();
    return content ? [{ path: content.name, content }] : [];
  });
  return (await Promise.all(lists)).flat();
}

async function filesOfHandle(handle: Handle): Promise<ChosenFile[]> {
  if (handle.kind === "file") return [{ path: handle.name, content: await handle.getFile() }];
  const lists: Promise<ChosenFile[]>[] = [];
  for await (const inner of handle.values()) lists.push(filesOfHandle(inner as Handle));
  return (await Promise.all(lists)).flat().map(({ path, content }) => ({ path: `${handle.name}/${path}`, content }));
}

async function filesOfEntry(entry: FileSystemEntry): Promise<ChosenFile[]> {
  if (entry.isFile) {
    const content = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ path: entry.fullPath.slice(1), content }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: ChosenFile[][] = [];
  // A reader gives a folder's entries a batch at a time.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return files.flat();
    files.push(...(await Promise.all(batch.map(filesOfEntry))));
  }
}
