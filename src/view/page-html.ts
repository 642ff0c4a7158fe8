import { escapeMarkup } from "./markup.js";

// A multiple of 3, so that the pieces of base64 join up.
const PIECE = 3 << 12;
const ICON =
  "%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 32 32'%3E%3Crect width='32' height='32' rx='7' fill='%230b111b'/%3E" +
  "%3Cpath d='M8 24c12 0 4-16 16-16' fill='none' stroke='%235ff5c8' stroke-width='4' stroke-linecap='round'/%3E%3C/svg%3E";

export interface PageParts {
  readonly title: string;
  readonly script: string;
  readonly style: string;
  /** By name, each already deflated. The page gets them back with `embeddedBytes`. */
  readonly embedded: Readonly<Record<string, Uint8Array>>;
  /** Lets it run a worker of its own making, and lets that compile code. */
  readonly hasWorker?: boolean;
}

/** One page that needs no network, and whose policy forbids it to use one. */
export function pageHtml({ title, script, style, embedded, hasWorker }: PageParts): string {
  const scripts = `script-src 'unsafe-inline'${hasWorker ? " 'unsafe-eval'; worker-src blob:" : ""}`;
  const data = Object.entries(embedded).map(
    ([name, bytes]) => `<script data-name="${name}" type="application/octet-stream">${toBase64(bytes)}</script>\n`,
  );
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; ${scripts}; style-src 'unsafe-inline'; img-src data:; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:image/svg+xml,${ICON}">
<title>${escapeMarkup(title)}</title>
<style>${style}</style>
<body>
<p id="loading">Loading…<noscript> This page needs JavaScript.</noscript></p>
${data.join("")}<script>${script}</script>
</body>
</html>
`;
}

function toBase64(bytes: Uint8Array): string {
  let text = "";
  for (let at = 0; at < bytes.length; at += PIECE)
    text += btoa(Reflect.apply(String.fromCharCode, undefined, bytes.subarray(at, at + PIECE)));
  return text;
}
