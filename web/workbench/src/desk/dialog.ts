import { type Child, el } from "../dom";

/** Shows a dialog, which ends in a row of `actions` and a button that closes it. */
export function showDialog(title: string, content: Child[], actions: Child[] = []): void {
  const dialog: HTMLDialogElement = el(
    "dialog",
    { "aria-label": title, closedby: "any", onclose: () => dialog.remove() },
    el("h2", {}, title),
    ...content,
    el(
      "div",
      { class: "row" },
      ...actions,
      el("button", { onclick: () => dialog.close() }, "Close"),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
}
