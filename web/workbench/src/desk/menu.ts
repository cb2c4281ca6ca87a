/** A button that drops a list of things to do. */

import { el } from "../dom";

export interface Item {
  title: string;
  detail?: string;
  run(): void;
}

export function menu(title: string, groups: Item[][]): HTMLElement {
  const choice = (item: Item) =>
    el(
      "button",
      { class: "quiet", onclick: () => (list.hidePopover(), item.run()) },
      el("span", {}, item.title),
      item.detail && el("small", {}, item.detail),
    );
  const step = (event: KeyboardEvent) => {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!by || !list.matches(":popover-open")) return;
    const buttons = [...list.querySelectorAll("button")];
    const at = buttons.findIndex((each) => each === document.activeElement);
    buttons.at((at < 0 ? Math.min(by, 0) : at + by) % buttons.length)?.focus();
    event.preventDefault();
  };
  const list = el(
    "div",
    { class: "menu", popover: true },
    ...groups.map((items) => el("div", {}, ...items.map(choice))),
  );
  const button = el("button", { class: "drops" }, title);
  button.popoverTargetElement = list;
  return el("div", { onkeydown: step }, button, list);
}
