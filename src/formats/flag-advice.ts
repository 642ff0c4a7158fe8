import type { PathpackError, SpellOption } from "../base/errors.js";

const FLAG_BY_OPTION: Record<string, string> = { version: "game-version", components: "component" };

/** The flag that stands for one of the library's options. */
export const spellFlag: SpellOption = ({ option, value, limit }) => {
  if (limit) return `--limit ${limit}=${value}`;
  const flag = FLAG_BY_OPTION[option] ?? option.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
  return `--${flag}${value === undefined ? "" : ` ${value}`}`;
};

/** An error's message, for someone who gave flags and not options. */
export function messageWithFlags(error: PathpackError): string {
  return error.respelt(spellFlag).message;
}
