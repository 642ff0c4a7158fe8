// The names that kept code uses. Without the compiler's knowledge of types, a name stands for all that bear it.

import { identifierOf, type Node } from "../../csharp/source/syntax.js";
import { lastName } from "../../csharp/types/types.js";

export class Mentions {
  readonly names = new Set<string>();
  /** Names that are not behind a dot, and the last two names of each `a.B`. Only these can mean a type. */
  private readonly heads = new Set<string>();
  /** Those that may be the type of a `new`. */
  private readonly created = new Set<string>();

  private readonly bases = new Set<string>();

  add(part: Node): void {
    const words = part.descendantsOfType("identifier").filter((word) => !isDeclaring(word));
    const hasBareNew = part.type === "base_list" || /\bnew\s*\(/.test(part.text);
    for (const word of words) {
      const name = identifierOf(word);
      const whole = word.parent?.type === "generic_name" ? word.parent : word;
      const { parent } = whole;
      const isBehindDot = parent?.type === "member_access_expression" && parent.lastChild?.id === whole.id;
      this.names.add(name);
      if (part.type === "base_list") this.bases.add(name);
      this.heads.add(isBehindDot ? `${lastName(parent.firstChild?.text ?? "").trim()}.${name}` : name);
      if (hasBareNew || parent?.type === "type_argument_list") this.created.add(name);
    }
    for (const creation of part.descendantsOfType("object_creation_expression")) {
      this.created.add(lastName(identifierOf(creation.childForFieldName("type") ?? creation)));
    }
  }

  hasType(fullName: string): boolean {
    const steps = fullName.split(/[.+]/);
    return [-1, -2].some((start) => this.heads.has(steps.slice(start).join(".")));
  }

  isBase(name: string): boolean {
    return this.bases.has(name);
  }

  mayCreate(name: string): boolean {
    return this.created.has(name);
  }
}

function isDeclaring({ id, parent }: Node): boolean {
  return /(declaration|declarator|parameter)$/.test(parent?.type ?? "") && parent?.childForFieldName("name")?.id === id;
}
