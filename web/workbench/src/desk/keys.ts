/** The dialog that lists the keys. */

import { el } from "../dom";
import { showDialog } from "./dialog";

const MOD = /Mac|iPad/.test(navigator.userAgent) ? "⌘" : "Ctrl";
const KEYS = [
  ["Ctrl Space", "List the words that could come next"],
  ["Tab", "Take the first word on that list; with no list, leave the text"],
  ["F1", "Say what the word at the cursor means"],
  ["Shift F1", "Search Help for that word. Escape comes back"],
  ["F8", "Go to the next problem"],
  [`${MOD} .`, "Apply the first fix for this line"],
  [`${MOD} /`, "Turn lines into comments, or back"],
  ["Shift Alt F", "Tidy the text"],
  [`${MOD} F`, "Find and replace"],
  [`${MOD} S`, "Save a file"],
  [`${MOD} O`, "Open a file"],
];

export function showKeys(): void {
  const rows = KEYS.flatMap(([keys, does]) => [
    el("dt", {}, ...keys.split(" ").map((key) => el("kbd", {}, key))),
    el("dd", {}, does),
  ]);
  showDialog("Keys", [el("dl", { class: "keys" }, ...rows)]);
}
