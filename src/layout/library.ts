import { checkArgument, listOf } from "../base/arguments.js";
import type { ComponentLayout } from "./definition.js";
import { checkLayout } from "./resolve.js";
import { findType, isGameAssembly, matchTypes, openNameOf, parseTypeName } from "./type-name.js";

/**
 * The layouts that are known: a user's own, which win, and the game's. Of two of one name, the later wins.
 * @example new LayoutLibrary([Toll], (await loadCatalogue()).layouts).find("Toll")
 */
export class LayoutLibrary {
  readonly own: readonly ComponentLayout[];
  readonly game: readonly ComponentLayout[];
  private readonly byName = new Map<string, { layout: ComponentLayout; fits(assembly?: string): boolean }[]>();

  constructor(own: Iterable<ComponentLayout> = [], game: Iterable<ComponentLayout> = []) {
    this.own = listOf(own, "object", "own");
    this.game = listOf(game, "object", "game");
    for (const layout of this.own) checkLayout(layout);
    const add = (layout: ComponentLayout, name: string, only: string | undefined, isOwn: boolean): void => {
      const fits = (assembly?: string): boolean =>
        only && assembly ? only === assembly : isOwn || isGameAssembly(assembly);
      this.byName.set(name, [{ layout, fits }, ...(this.byName.get(name) ?? [])]);
    };
    for (const layouts of [this.game, this.own]) {
      const isOwn = layouts === this.own;
      for (const layout of layouts) {
        for (const { name, assembly } of (layout.formerNames ?? []).map((text) => parseTypeName(text)))
          add(layout, name, assembly, isOwn);
      }
      for (const layout of layouts) add(layout, layout.name, layout.assembly, isOwn);
    }
  }

  /** For a type of a save, also under a former name. A mod's type never gets the layout of the game's namesake. */
  layoutFor(type: string | { readonly qualifiedName: string }): ComponentLayout | undefined {
    const text = typeof type === "string" ? type : type?.qualifiedName;
    checkArgument(text, "string", "type");
    const { name, assembly } = parseTypeName(text);
    const candidates = this.byName.get(name) ?? this.byName.get(openNameOf(name));
    return candidates?.find(({ fits }) => fits(assembly))?.layout;
  }

  /** By a name as people type it, with or without its namespace. The error for an unknown one has the nearest. */
  find(name: string): ComponentLayout {
    checkArgument(name, "string", "name");
    const own = this.own.toReversed();
    const isOwn = matchTypes(name, own, (layout) => layout).length > 0;
    const exact = isOwn && !name.includes(".") ? undefined : this.layoutFor(name);
    const isUnique =
      exact && own.filter((layout) => layout.name === exact.name).every(({ assembly }) => assembly === exact.assembly);
    return isUnique
      ? exact
      : findType(name, isOwn ? own : [...own, ...this.game.toReversed()], (layout) => layout, "there is no layout for");
  }
}
