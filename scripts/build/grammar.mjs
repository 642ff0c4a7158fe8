// The grammar's package is 87 MB and has an install script, so only its WebAssembly and licence are shipped.

import { copyFileSync, mkdirSync } from "node:fs";

mkdirSync("dist/csharp", { recursive: true });
copyFileSync("node_modules/tree-sitter-c-sharp/tree-sitter-c_sharp.wasm", "dist/csharp/grammar.wasm");
copyFileSync("node_modules/tree-sitter-c-sharp/LICENSE", "dist/csharp/grammar.LICENSE");
