/** The dialog that gives a link. */

import { el, messageOf } from "../dom";
import { packed } from "../keeping/link";
import { route } from "../routes";
import { say } from "../toast";

const SAFE_LENGTH = 2000;

export async function share(text: string): Promise<void> {
  let link: string;
  try {
    link = new URL(route("rules", await packed(text)), location.href).href;
  } catch (error) {
    return say(`No link can be made: ${messageOf(error)}.`);
  }
  const field = el("input", {
    readonly: true,
    value: link,
    "aria-label": "Link",
    onfocus: () => field.select(),
  });
  const told = el("span", { class: "faint", role: "status" });
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(link);
      told.textContent = "Copied.";
    } catch {
      field.focus();
      told.textContent = "This browser will not copy it for you. It is selected.";
    }
  };
  const long = `It is ${link.length.toLocaleString("en")} characters long, and some messengers will cut it short. A saved file is safer.`;
  const dialog = el(
    "dialog",
    { class: "share", "aria-label": "Share", closedby: "any", onclose: () => dialog.remove() },
    el("h2", {}, "Share this rulebook"),
    el(
      "p",
      {},
      "The link holds the whole text as it is now. Nothing is uploaded, and whoever opens it can read it, play it and change a copy of their own.",
    ),
    link.length > SAFE_LENGTH && el("p", { class: "notice warn" }, long),
    field,
    el(
      "div",
      { class: "row" },
      el(
        "button",
        { class: "primary", autofocus: true, onclick: () => void copy() },
        "Copy the link",
      ),
      el("button", { onclick: () => dialog.close() }, "Close"),
      told,
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
}
