/** Files from and to the user's machine. */

import type { Ask } from "../compiler/compiler";
import { el, messageOf } from "../dom";
import { go } from "../routes";
import { say } from "../toast";
import { newDraft, writeDraft } from "./drafts";
import { RULEBOOK_BYTES, TOO_LARGE, toBase64 } from "./link";

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** "Kitchen Scopa" is saved as kitchen-scopa.rules. */
export function stemOf(title: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["rulebook"];
  return [...words.join("-")].slice(0, 60).join("");
}

/** Each file becomes a new draft, and the last is opened. */
async function openFiles(files: File[], ask: Ask): Promise<void> {
  let last;
  for (const file of files) {
    const wait = setTimeout(say, 700, `${file.name} opens as soon as the compiler is ready.`);
    try {
      if (file.size > RULEBOOK_BYTES) throw new Error(TOO_LARGE);
      const base64 = toBase64(new Uint8Array(await file.arrayBuffer()));
      const draft = newDraft(file.name.replace(/\.\w+$/, ""), await ask("decode", { base64 }));
      if (!writeDraft(draft)) throw new Error("this browser has no room for another draft");
      last = draft.id;
    } catch (error) {
      say(`${file.name} was not opened: ${messageOf(error)}`);
    }
    clearTimeout(wait);
  }
  if (last) go("draft", last);
}

export function chooseFiles(ask: Ask): void {
  const input = el("input", { type: "file", multiple: true });
  input.onchange = () => void openFiles([...(input.files ?? [])], ask);
  input.click();
}

/** A file dropped anywhere is opened, and never pasted into the text. */
export function acceptDrops(ask: Ask): void {
  addEventListener(
    "dragover",
    (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
  );
  const drop = (event: DragEvent) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    void openFiles([...event.dataTransfer.files], ask);
  };
  addEventListener("drop", drop, { capture: true });
}
