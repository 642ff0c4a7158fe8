import type { JSX } from "preact";

const OUTLINES = {
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  frame: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  back: "M19 12H5M11 6l-6 6 6 6",
  close: "M6 6l12 12M18 6L6 18",
  up: "M6 15l6-6 6 6",
  down: "M6 9l6 6 6-6",
  search: "M15 15l5 5M4 10.5a6.5 6.5 0 1 0 13 0a6.5 6.5 0 1 0-13 0",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  swap: "M8 20V4M4 8l4-4 4 4M16 4v16M12 16l4 4 4-4",
  folder: "M3 19V5h6l2 3h10v11z",
  lock: "M5 11h14v9H5zM8 11V8a4 4 0 0 1 8 0v3",
};

export type IconName = keyof typeof OUTLINES;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={OUTLINES[name]} />
    </svg>
  );
}

export function IconButton({ icon, label, onClick }: { icon: IconName; label: string; onClick(): void }): JSX.Element {
  return (
    <button type="button" class="icon-button" aria-label={label} title={label} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}
