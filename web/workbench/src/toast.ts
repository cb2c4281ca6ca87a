/** A passing word at the foot of the page. */

import { el, fill } from "./dom";

export const toast = el("div", { class: "toast", role: "status" });
let timer: ReturnType<typeof setTimeout> | undefined;

export function say(message: string, action?: { title: string; run(): void }): void {
  const clear = () => fill(toast);
  const button = action && el("button", { onclick: () => (clear(), action.run()) }, action.title);
  fill(toast, el("div", {}, el("span", {}, message), button));
  clearTimeout(timer);
  timer = setTimeout(clear, action ? 15_000 : 3000 + 60 * message.length);
}
