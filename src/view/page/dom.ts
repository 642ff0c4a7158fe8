import { formatCount, printable } from "../../base/wording.js";

export type Child = Node | string | false | undefined;

const PAGE_SIZE = 100;

/** Strings become text nodes. Nothing in the page is ever parsed as HTML. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  for (const child of children) if (child) made.append(typeof child === "string" ? printable(child) : child);
  return made;
}

export function button(onclick: () => void, ...children: Child[]): HTMLButtonElement {
  return element("button", { type: "button", onclick }, ...children);
}

export function section(id: string, title: string, ...children: Child[]): HTMLElement {
  return element("section", { id }, element("h2", {}, title), ...children);
}

export function checkbox(label: string, onChange: (checked: boolean) => void, count?: number): HTMLElement {
  const box = element("input", { type: "checkbox", checked: true, name: label });
  box.onchange = (): void => onChange(box.checked);
  return element("label", {}, box, label, count !== undefined && element("small", {}, formatCount(count)));
}

/** Makes its rows a page at a time, since a list can have a hundred thousand. */
export function pagedList<T>(items: readonly T[], render: (item: T) => HTMLElement): HTMLElement {
  const list = element("div", { className: "list" });
  const showFrom = (start: number): void => {
    list.append(...items.slice(start, start + PAGE_SIZE).map(render));
    const left = items.length - start - PAGE_SIZE;
    if (left <= 0) return;
    const more = button(
      () => {
        more.remove();
        showFrom(start + PAGE_SIZE);
      },
      `Show more (${formatCount(left)} left)`,
    );
    list.append(more);
  };
  showFrom(0);
  return list;
}
