/** The dialog that gives a link. */

import { el, figure, messageOf } from "../dom";
import { packed } from "../keeping/link";
import { route } from "../routes";
import { say } from "../toast";
import { showDialog } from "./dialog";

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
  const told = el("p", { class: "faint told", role: "status" });
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(link);
      told.textContent = "Copied.";
    } catch {
      field.focus();
      told.textContent = "This browser will not copy it for you. It is selected.";
    }
  };
  const long = `It is ${figure(link.length)} characters long, and some messengers will cut it short. A saved file is safer.`;
  const about =
    "The link holds the whole text as it is now. Nothing is uploaded, and whoever opens it can play the game and change a copy of their own.";
  const isLocal = ["127.0.0.1", "localhost"].includes(location.hostname);
  const local =
    "This workbench is served from your own machine, so the link works only there. For a friend, download the playable page from the File menu.";
  const warning = isLocal ? local : link.length > SAFE_LENGTH && long;
  showDialog(
    "Share this rulebook",
    [el("p", {}, about), warning && el("p", { class: "notice warn" }, warning), field, told],
    [
      el(
        "button",
        { class: "primary", autofocus: true, onclick: () => void copy() },
        "Copy the link",
      ),
    ],
  );
}
