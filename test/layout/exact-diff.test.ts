// `diff` against trying every record. The records are listed and read here, without the engine.
import fc from "fast-check";
import { expect, it } from "vitest";
import { diffLayouts } from "../../src/layout/evolution/diff-layouts.js";

const ENUMS = [
  { A: 0, B: 1, C: 2 },
  { A: 0, B: 1, C: 2, D: 3 },
  { A: 0, C: 2 },
  { A: 0, B: 2, C: 1 },
];
const FLAGS = [
  { P: 1, Q: 2, R: 4 },
  { P: 1, Q: 2, R: 4, S: 8 },
  { P: 1, R: 4 },
  { P: 1, Q: 4 },
];
const CONTEXTS = [["A", "B"], ["A"], []];

function pairFrom(draw) {
  const pick = (choices) => choices[draw(fc.nat, choices.length - 1)];
  const numbersIn = (fields) => fields.filter(({ type }) => !type.list && type !== "bool");

  function condition(earlier, depth = 0) {
    const field = () => pick(numbersIn(earlier)).name;
    const two = () => [condition(earlier, depth + 1), condition(earlier, depth + 1)];
    const forms = [
      () => ({ field: field(), is: pick(["==", "!=", "<", "<=", ">", ">="]), value: pick([0, 1, 2, 3, -1, 130]) }),
      () => ({ field: field(), anyBit: pick([1, 2, 3, 5, 6, 8, 96]) }),
      () => ({ field: field(), anyBit: pick([1, 2, 3, 4, 7]) }),
      () => ({ field: field(), oneOf: [pick([0, 1]), pick([2, 5])] }),
      () => ({ tag: pick(["A", "B"]) }),
    ];
    if (depth < 2)
      forms.push(
        () => ({ not: condition(earlier, depth + 1) }),
        () => ({ all: two() }),
        () => ({ any: two() }),
      );
    return pick(forms)();
  }

  const small = (name) => ({ name, type: "u8", expect: { that: { field: name, is: "<", value: 3 } } });
  function newField(name, earlier, isItem = false) {
    const counts = earlier.filter((field) => field.expect);
    const forms = [
      () => small(name),
      () => ({ name, type: "bool" }),
      () => ({ name, type: { enum: ENUMS[0], as: pick(["u8", "u16"]) } }),
    ];
    if (!isItem) forms.push(() => ({ name, type: { flags: FLAGS[0], as: "u8" } }));
    if (!isItem && counts.length > 0 && !earlier.some(({ type }) => type.list)) {
      const first = { name: "x", type: { enum: ENUMS[2], as: "u8" } };
      const item = () => ({ fields: [first, newField("y", [...earlier, first], true)] });
      forms.push(() => ({ name, type: { list: item(), length: { field: pick(counts).name } } }));
    }
    const field = pick(forms)();
    if (pick([true, true, false])) field.when = condition(earlier);
    if (field.when && field.type === "u8" && pick([true, false])) field.absent = { value: pick([1, 2]) };
    return field;
  }

  const isWide = pick([false, false, true]);
  const old = [isWide ? { name: "a", type: pick(["u8", "i8"]) } : small("a")];
  for (const name of pick(isWide ? ["b", "bc"] : ["bc", "bcd", "bcde"])) old.push(newField(name, old));

  const now = structuredClone(old);
  for (let edits = pick([1, 1, 2]); edits > 0; edits--) {
    const outer = 1 + draw(fc.nat, now.length - 2);
    const items = now[outer].type.list?.fields;
    const [fields, at] = items && pick([true, false]) ? [items, items.length - 1] : [now, outer];
    const earlier = [...now.slice(0, outer), ...(fields === now ? [] : fields.slice(0, at))];
    const field = fields[at];
    const isUsed = JSON.stringify(now).includes(`"field":"${field.name}"`);
    const was = field.when ?? { all: [] };
    pick([
      () => Object.assign(field, { when: condition(earlier) }),
      () => Object.assign(field, { when: { [pick(["all", "any"])]: [was, condition(earlier)] } }),
      () => Object.assign(field, { when: { any: [was, { all: [condition(earlier), condition(earlier)] }] } }),
      () =>
        fields.splice(at + 1, 0, { ...small(`new${edits}`), when: { all: [condition(earlier), condition(earlier)] } }),
      () => isUsed || fields.splice(at, 1, { ...field, name: `other${edits}` }),
      () => isUsed || fields.length < 3 || fields.splice(at, 1),
      () => field.type.enum && Object.assign(field.type, { enum: pick(ENUMS) }),
      () => field.type.flags && Object.assign(field.type, { flags: pick(FLAGS) }),
      () => field.absent && Object.assign(field, { absent: { value: pick([0, 1, 2]) } }),
      () => field.expect && Object.assign(field.expect, { that: condition([...earlier, field]) }),
      () => Object.assign(now[0], { type: pick(["u8", "i8"]) }),
    ])();
  }
  return [old, now];
}

function holds(test, values, tags) {
  if (!test) return true;
  if (test.tag) return tags.includes(test.tag);
  if (test.not) return !holds(test.not, values, tags);
  if (test.all) return test.all.every((part) => holds(part, values, tags));
  if (test.any) return test.any.some((part) => holds(part, values, tags));
  const [a, b] = [values[test.field] ?? 0, test.value];
  if (test.anyBit) return (a & test.anyBit) !== 0;
  if (test.oneOf) return test.oneOf.includes(a);
  return { "==": a === b, "!=": a !== b, "<": a < b, "<=": a <= b, ">": a > b, ">=": a >= b }[test.is];
}

/** Each way to fill the fields, as its stored values. `choices` gives what the next of them can be. */
function* records(fields, tags, choices, values = {}, stored = []) {
  const [field, ...rest] = fields;
  if (!field) return yield stored;
  const { name, type, when, absent, path = name } = field;
  const next = (more, value, leaves = stored) => records(more, tags, choices, { ...values, [name]: value }, leaves);
  if (!holds(when, values, tags)) return yield* next(rest, absent?.value);
  if (type.list) {
    const count = values[type.length.field] ?? 0;
    if (count < 0) return;
    const item = (_, index) => type.list.fields.map((inner) => ({ ...inner, path: `${name}[${index}].${inner.name}` }));
    return yield* next([...Array.from({ length: count }, item).flat(), ...rest]);
  }
  for (const value of choices(type, stored.length)) {
    if (holds(field.expect?.that, { ...values, [name]: value }, tags))
      yield* next(rest, value, [...stored, { path, type, value }]);
  }
}

const upTo = (count, first = 0) => Array.from({ length: count }, (_, index) => first + index);
const sizeOf = (type) => (type.as === "u16" ? 2 : 1);

function everyValue(type) {
  if (type.enum) return Object.values(type.enum);
  if (type.flags) return upTo(8);
  return type === "bool" ? [0, 1] : upTo(256, type === "i8" ? -128 : 0);
}

function isReadRightly(saved, old, now, tags) {
  const choices = (type, at) => {
    if (!saved[at] || sizeOf(type) !== sizeOf(saved[at].type)) return [];
    const byte = saved[at].value & 255;
    return [type === "bool" ? Math.min(byte, 1) : type === "i8" && byte > 127 ? byte - 256 : byte];
  };
  const [read] = records(now, tags, choices);
  if (read?.length !== saved.length) return false;
  const has = (leaves, { path }) => leaves.some((leaf) => leaf.path === path);
  const knows = (fields, { path }) => {
    const [name, inner] = path.split(/\[\d+\]\./);
    const field = fields.find((each) => each.name === name && canBeStored(each.when, tags));
    return field !== undefined && (!inner || knows(field.type.list.fields, { path: inner }));
  };
  return saved.every((was, at) => {
    const is = read[at];
    const isOtherField = has(saved, is) || has(read, was) || (knows(old, is) && knows(now, was));
    const names = is.type.enum ?? is.type.flags ?? {};
    const hasMoved = Object.entries(was.type.enum ?? was.type.flags ?? {}).some(
      ([name, number]) =>
        (was.type.enum ? was.value === number : was.value & number) && (names[name] ?? number) !== number,
    );
    return was.value === is.value && !hasMoved && (was.path === is.path || !isOtherField);
  });
}

/** By the tags alone. */
function canBeStored(test, tags, wanted = true) {
  if (!test || test.field) return true;
  if (test.tag) return tags.includes(test.tag) === wanted;
  if (test.not) return canBeStored(test.not, tags, !wanted);
  return (test.all ?? test.any)[Boolean(test.all) === wanted ? "every" : "some"]((part) =>
    canBeStored(part, tags, wanted),
  );
}

it("for random pairs of small layouts, diff agrees with trying every record", () => {
  const seen = { true: 0, false: 0 };
  const numRuns = Number(process.env.PATHPACK_RUNS ?? 400);
  const agrees = ([old, now]) => {
    const breaks = CONTEXTS.some((tags) =>
      [...records(old, tags, everyValue)].some((saved) => !isReadRightly(saved, old, now, tags)),
    );
    const [before, after] = [old, now].map((fields) => [{ name: "Mod.Random", fields }]);
    const changes = diffLayouts(before, after, { formatTags: CONTEXTS[0] });
    expect(changes.filter(({ rule }) => rule === "not-compared")).toEqual([]);
    expect(
      changes.some(({ breaking }) => breaking),
      JSON.stringify([old, now]),
    ).toBe(breaks);
    if (JSON.stringify(old) !== JSON.stringify(now)) seen[breaks]++;
  };
  fc.assert(fc.property(fc.noBias(fc.gen().map(pairFrom)), agrees), { numRuns, endOnFailure: true });
  expect(Math.min(seen.true, seen.false)).toBeGreaterThan(numRuns / 8);
});
