// The tests whose C# does not give the same from source as from a DLL, by the ends of their names.

/**
 * A cast to an enum that no member keeps leaves no trace in a DLL, so the first field is a plain number there. A DLL
 * knows the type of all that is written, so it compares where source cannot. Where
 * source gives no layout and the DLL does, the list has records that this layout must read to their end.
 */
export const EXCEPTIONS: Record<
  string,
  "does not compile" | "is about the parser" | "casts to an enum" | "knows the type" | string[]
> = {
  "cannot be followed > broken syntax": "does not compile",
  "a type that is declared twice": "does not compile",
  "a class that is its own base": "does not compile",
  "keep the parser busy for minutes": "does not compile",
  "short code whose conditions keep growing": "does not compile",
  "refuses #if nested without end": "is about the parser",
  "cannot be followed > deep nesting": "is about the parser",

  "(Kind)a != Kind.Closed": "casts to an enum",
  "(Kind)a is Kind.Paid": "casts to an enum",
  "(Kind)a is not Kind.Paid": "casts to an enum",
  "(Kind)a is Kind.Paid or Kind.Closed": "casts to an enum",
  "((Kind)a).HasFlag(Kind.Paid)": "casts to an enum",

  "is not compared where only other code knows it": "knows the type",

  // The compiler lists every interface that a type has, also through one that is not at hand.
  "the bases IComponentData, Library.ISaved": ["07000000"],
  "the bases ISavedComponent<Toll>": ["07000000"],
  "the bases IComponentData, IMine": ["07000000"],
  "the bases ILibraryComponent, ISerializable": ["07000000"],
  "the interface and the methods are in different files": [""],
  "says nothing of a system, or of a component that is not meant to be saved": ["07000000"],

  "wrong one > a static constructor": ["07"],
  "wrong one > an operator": [""],
  "wrong one > an indexer": ["07"],
  "wrong one > a ref that is returned": ["00", "01 07"],
  "wrong one > a reader in an array": ["07"],
  "wrong one > a method for one build": [""],
  "wrong one > a goto to an earlier case": ["01000000 07", "02000000 07", "03000000"],
};
