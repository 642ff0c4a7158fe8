/** The bytes that `pageHtml` put into the page under this name. */
export async function embeddedBytes(name: string): Promise<Uint8Array<ArrayBuffer>> {
  const text = atob(document.querySelector(`script[data-name=${name}]`)?.textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  const inflated = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate-raw"));
  return new Uint8Array(await new Response(inflated).arrayBuffer());
}
