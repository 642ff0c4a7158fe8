// Plain assignability is too strict (a union may grow) and too lax (it misses a dropped optional key or parameter).
// Each type below gives `never`, or the path of what broke, which the compiler then prints.

export type NoBreak<Broken extends never> = Broken;

/** What a program is given: it must still offer all that it did. */
export type Given<Old, Now, At extends string, Depth extends 0[] = []> =
  Identical<Old, Now> extends true
    ? never
    : Depth["length"] extends 5
      ? Fits<Now, Old, At>
      :
          | Fits<Extract<Now, Primitive>, AnyString<Extract<Old, Primitive>>, At>
          | Fits<Extract<Old, string>, Now, At>
          | GivenObject<Exclude<Old, Primitive>, Exclude<Now, Primitive>, At, [...Depth, 0]>;

/** What a program hands over: it must still be accepted, and none of its keys forgotten. */
export type Taken<Old, Now, At extends string> =
  Identical<Old, Now> extends true
    ? never
    : Fits<Old, Now, At> | (unknown extends Now ? never : `${At}.${Exclude<KeysOf<Old>, KeysOf<Now>>}`);

type Primitive = string | number | bigint | boolean | null | undefined;
type AnyString<T> = T extends string ? string : T;
type KeysOf<T> = T extends Primitive ? never : keyof T & string;
type Fits<From, To, At> = [From] extends [To] ? never : At;
type Identical<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
type IsUnion<T, All = T> = T extends unknown ? ([All] extends [T] ? false : true) : never;

type GivenObject<Old, Now, At extends string, Depth extends 0[]> = [Old] extends [never]
  ? Fits<Now, never, At>
  : [Now] extends [never]
    ? At
    : true extends IsUnion<Old>
      ? Variants<Old, Now, At>
      : [Old] extends [readonly (infer Item)[]]
        ? Items<Old, Item, Now, At, Depth>
        : Call<Old, Now, At, Depth> | Construct<Old, Now, At> | Members<Old, Now, At, Depth>;

type Variants<Old, Now, At> = Old extends Now ? never : [Extract<Now, Old>] extends [never] ? At : never;

// A constant list may grow, but a tuple such as a point may not.
type Items<Old, Item, Now, At extends string, Depth extends 0[]> = [Now] extends [Old]
  ? Given<Item, Now[number & keyof Now], `${At}[]`, Depth>
  : [Old, Now] extends [readonly [number, ...unknown[]], unknown]
    ? At
    : [Now] extends [readonly (infer NowItem)[]]
      ? Given<Item, NowItem, `${At}[]`, Depth>
      : At;

type Members<Old, Now, At extends string, Depth extends 0[]> = {
  [Key in keyof Old as Exclude<Key, "prototype">]-?: Key extends keyof Now
    ? Given<Old[Key], Now[Key], `${At}.${Key extends string ? Key : "[key]"}`, Depth>
    : `${At}.${Key extends string ? Key : "[key]"}`;
} extends infer Each
  ? Each[keyof Each]
  : never;

type Call<Old, Now, At extends string, Depth extends 0[]> = [Old] extends [(...args: infer Args) => infer Result]
  ? [Now] extends [(...args: infer NowArgs) => infer NowResult]
    ?
        | Arguments<Args, NowArgs, At>
        | (Identical<Result, void> extends true ? never : Given<Result, NowResult, `${At}()`, Depth>)
    : At
  : never;

type Construct<Old, Now, At extends string> = [Old] extends [new (...args: infer Args) => unknown]
  ? [Now] extends [new (...args: infer NowArgs) => unknown]
    ? Arguments<Args, NowArgs, `new ${At}`>
    : `new ${At}`
  : never;

type Arguments<Old extends unknown[], Now extends unknown[], At extends string> =
  | Fits<Old, Now, `${At}(arguments)`>
  | {
      [Index in keyof Old]-?: Index extends keyof Now
        ? Taken<Old[Index], Now[Index], `${At}(${Index & string})`>
        : never;
    }[number];
