// The game and the mods that a player has, as portable code sees them. Node finds them on the disk.

/** One DLL of a mod. The game's cache keeps old revisions and disabled mods, so an assembly can have several. */
export interface ModCopy {
  readonly path: string;
  /** Such as "a local mod" or "revision 12 of mod 74324". */
  readonly origin: string;
  /** The game does not load it with the active playset. */
  readonly isDisabled: boolean;
}

export interface Installation {
  /** The path of `Game.dll`, if the game was found. */
  readonly gameDll: string | undefined;
  /** The copies of the assembly with this name, starting with the one that the game would load. */
  copiesOf(assembly: string): readonly ModCopy[];
  read(path: string): Promise<Uint8Array>;
}
