// Faults on purpose, to show that the harness sees each kind.

import { PathpackError } from "../../dist/base/errors.js";
import { utf8 } from "./corpus.js";
import { expectInertCsv, expectPrintable } from "./inert-text.js";

const held = [];

const FAULTS = {
  hang() {
    for (;;);
  },
  "own error": () => Promise.reject(new PathpackError("corrupt", "as it should be")),
  "other error": () => JSON.parse("{"),
  escape: () => expectPrintable("a\x9b31m"),
  formula: () => expectInertCsv('x,name\n-1.5,"=1+1"\n'),
  heap() {
    for (;;) held.push(Array(1e6).fill(0.5));
  },
  "untouched memory": () => held.push(new ArrayBuffer(2 ** 30)),
  "resident memory"() {
    for (;;) held.push(new Uint8Array(2 ** 24).fill(1));
  },
  result() {},
};

export function plantedFaults() {
  return Object.entries(FAULTS).map(([name, run]) => ({ target: { name, run }, bytes: utf8(name), command: name }));
}
