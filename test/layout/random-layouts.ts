// Random layouts that use every construct, with a context and rows for them.
import fc from "fast-check";
import { arbitraryOf } from "../../src/layout/arbitrary.js";

const INTEGERS = ["u8", "i8", "u16", "i16", "u32", "i32", "u64", "i64"];
const PLAIN = [...INTEGERS, "bool", "f32", "f64", "char", "string", "entity"];
const NUMBERS = PLAIN.filter((type) => type !== "char" && type !== "string");
const VECTORS = [
  "float2",
  "float3",
  "float4",
  "int2",
  "int3",
  "int4",
  "bool2",
  "bool3",
  "bool4",
  "quaternion",
  "color",
  "color32",
  "hash128",
  "bezier",
];
const GATES = [{ from: "pathfindState" }, { before: "taxiDispatchCenter" }, { after: "pathfindState" }, { tag: "A" }];
const BITS = {
  bits: [
    { name: "low", width: 3 },
    { name: "high", width: 13 },
  ],
  as: "u16",
};

function layoutFrom(draw, isOfNumbers) {
  const pick = (choices) => choices[draw(fc.nat, choices.length - 1)];
  let names = 0;

  // `numbers` are the paths of the earlier integer fields, and `counts` those that may be a list's length.
  function condition(known, depth = 0) {
    const field = () => pick(known.numbers);
    const forms = [() => pick(GATES)];
    if (known.numbers.length > 0) {
      forms.push(
        () => ({ field: field(), is: pick(["==", "!=", "<", "<=", ">", ">="]), value: pick([0, 1, 2]) }),
        () => ({ field: field(), anyBit: pick([1, 6]) }),
        () => ({ field: field(), oneOf: [0, 2] }),
      );
    }
    if (known.floats.length > 0) forms.push(() => ({ field: pick(known.floats), is: pick([">", "!="]), value: 0 }));
    if (depth < 2) {
      const two = () => [condition(known, depth + 1), condition(known, depth + 1)];
      forms.push(
        () => ({ not: condition(known, depth + 1) }),
        () => ({ all: two() }),
        () => ({ any: two() }),
      );
    }
    return pick(forms)();
  }

  function type(known, depth) {
    const length = () => pick([2, "i32", "u8", "i16", ...known.counts.map((field) => ({ field }))]);
    const forms = [
      () => pick(isOfNumbers ? NUMBERS : PLAIN),
      () => pick(INTEGERS),
      () => pick(VECTORS),
      () => ({ enum: { Zero: 0, Two: 2 }, as: pick(INTEGERS) }),
      () => ({ flags: { One: 1, Four: 4, Both: 5 }, as: pick(INTEGERS) }),
      () => BITS,
      () => ({ bytes: length() }),
    ];
    if (isOfNumbers) forms[forms.length - 1] = () => (depth < 2 ? struct(known, depth + 1) : "f32");
    else if (depth < 2) {
      forms.push(
        () => struct(known, depth + 1),
        () => ({ list: pick([() => pick(PLAIN), () => struct(known, depth + 1)])(), length: length() }),
        () => ({ block: type(known, depth + 1) }),
      );
    }
    return pick(forms)();
  }

  function struct(outer, depth) {
    const known = structuredClone(outer);
    const first = `f${names++}`;
    // Stored in every record, so that each takes a byte.
    const fields = [{ name: first, type: "u8" }];
    const ownVersion = pick([undefined, { field: first, current: 2 }]);
    known.numbers.push(first);
    if (!ownVersion) known.counts.push(first);
    for (let left = draw(fc.nat, 5); left > 0; left--) {
      const field = { name: `f${names++}`, type: type(known, depth) };
      const form = pick(["always", "always", "gated", "gated", isOfNumbers ? "gated" : "either"]);
      if (form !== "always") field.when = condition(known);
      if (form === "either") fields.push({ name: field.name, type: type(known, depth), when: { not: field.when } });
      if (form === "gated") {
        const twins = known.plain.filter(([, plain]) => plain === field.type).map(([name]) => ({ field: name }));
        const constants = INTEGERS.includes(field.type) || field.type === "f32" ? [{ value: 2 }] : [];
        const readsAs = () =>
          JSON.stringify(field.type).includes('"field"')
            ? "computed"
            : pick(["default", "computed", ...constants, ...twins, ...twins]);
        const absent = pick([
          () => undefined,
          readsAs,
          readsAs,
          () => [{ when: condition(known), readsAs: readsAs() }, { readsAs: readsAs() }],
        ])();
        if (absent) field.absent = absent;
      }
      fields.push(field);
      if (form === "either") continue;
      if (INTEGERS.includes(field.type.as ?? field.type) && field.type !== BITS) known.numbers.push(field.name);
      if (field.type === BITS) known.numbers.push(`${field.name}.low`);
      if (field.type === "f32") known.floats.push(field.name);
      if (typeof field.type === "string") known.plain.push([field.name, field.type]);
    }
    return ownVersion ? { fields, ownVersion } : { fields };
  }

  return {
    name: "Random",
    kind: pick(["component", "buffer"]),
    ...struct({ numbers: [], counts: [], floats: [], plain: [] }, 0),
  };
}

export const context = fc.record({
  version: fc.constantFrom("0.10.0a1", "pathfindState", "1.4.2f1"),
  formatTags: fc.constantFrom([], ["A"]),
});

const withRows = (isOfNumbers) =>
  fc
    .tuple(
      fc.gen().map((draw) => Object.freeze(layoutFrom(draw, isOfNumbers))),
      context,
    )
    .chain(([layout, options]) => {
      const lengths = layout.kind === "buffer" ? { maxLength: 3 } : { minLength: 1, maxLength: 1 };
      return fc
        .array(fc.array(arbitraryOf(layout, options), lengths), { maxLength: 3 })
        .map((rows) => ({ layout, options, rows }));
    });

export const layoutWithRows = withRows(false);
/** With no text, lists or alternatives, so that the short cuts for text apply. */
export const numberLayoutWithRows = withRows(true);
