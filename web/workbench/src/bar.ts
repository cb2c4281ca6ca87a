/** The bar along the top of every screen. */

import { type Child, el } from "./dom";

const KEY = "fishbook.theme";
const root = document.documentElement;

try {
  root.dataset.theme = localStorage.getItem(KEY) ?? "";
} catch {
  // The system's theme, then.
}

/** Turning back to the system's theme goes back to following it. */
function turnTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const wanted = (root.dataset.theme || system) === "dark" ? "light" : "dark";
  root.dataset.theme = wanted === system ? "" : wanted;
  try {
    localStorage.setItem(KEY, root.dataset.theme);
  } catch {
    // It lasts until the page is closed.
  }
}

export function bar(...middle: Child[]): HTMLElement {
  const label = "Light or dark";
  return el(
    "header",
    { class: "bar" },
    el(
      "a",
      { class: "brand", href: "#", "aria-label": "Fishbook: games and drafts" },
      el("img", { src: "icon.svg", alt: "" }),
      el("span", {}, "Fishbook"),
    ),
    ...middle,
    el("button", { class: "quiet theme", title: label, "aria-label": label, onclick: turnTheme }),
  );
}
