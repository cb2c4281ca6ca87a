/** A rulebook in a link: UTF-8, deflated, in base 64. It is in the fragment, which no server sees. */

/** The compiler's own limit. */
export const RULEBOOK_BYTES = 1_000_000;
export const TOO_LARGE = "it is larger than a rulebook may be, which is 1 MB";
/** Inflating is fed a little at a time, so that a bomb is noticed after a megabyte more at most. */
const SIP = 1024;

export function toBase64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

export async function packed(text: string): Promise<string> {
  const whole = new Blob([text]);
  if (whole.size > RULEBOOK_BYTES) throw new Error(TOO_LARGE);
  const deflated = new Response(whole.stream().pipeThrough(new CompressionStream("deflate")));
  const base64 = toBase64(new Uint8Array(await deflated.arrayBuffer()));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function unpacked(code: string): Promise<string> {
  let size = 0;
  let text = "";
  try {
    const binary = atob(code.replaceAll("-", "+").replaceAll("_", "/"));
    let at = 0;
    const sips = new ReadableStream<BufferSource>({
      pull(stream) {
        if (at >= binary.length) return stream.close();
        stream.enqueue(
          Uint8Array.from(binary.slice(at, (at += SIP)), (char) => char.charCodeAt(0)),
        );
      },
    });
    const reader = sips.pipeThrough(new DecompressionStream("deflate")).getReader();
    const decoder = new TextDecoder("utf-8", { fatal: true });
    for (;;) {
      const { value } = await reader.read();
      if (!value) return text + decoder.decode();
      if ((size += value.length) > RULEBOOK_BYTES) break;
      text += decoder.decode(value, { stream: true });
    }
    await reader.cancel();
  } catch {
    if (size <= RULEBOOK_BYTES)
      throw new Error("it is damaged, or was cut short on its way. Ask for it again");
  }
  throw new Error(TOO_LARGE);
}
