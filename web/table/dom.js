/** @typedef {Node | string | false | null | undefined} Child */

/**
 * An element. Strings become text, and never markup. An attribute that is false or null is left
 * out, and one that is a function listens for the event of its name.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} attributes
 * @param {(Child | Child[])[]} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value === true) element.setAttribute(name, "");
    else if (value || value === 0) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/** @type {(element: Element, ...children: (Child | Child[])[]) => void} */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat().flatMap((child) => (child ? [child] : [])));
}

/** @type {(label: string, click: (event: MouseEvent) => void, look?: string) => HTMLButtonElement} */
export function button(label, click, look = "") {
  return make(
    "button",
    { type: "button", class: `button ${look}`, "data-key": label, click },
    label,
  );
}

/** @type {(within: ParentNode, selector: string) => HTMLElement[]} */
export function all(within, selector) {
  return [...within.querySelectorAll(selector)].filter((each) => each instanceof HTMLElement);
}

/**
 * Moves the focus, unless it is in some other part of the page, such as an editor beside the table.
 * @type {(root: HTMLElement, target: HTMLElement | undefined) => void}
 */
export function focusOn(root, target) {
  const { activeElement, body } = document;
  if (activeElement === body || root.contains(activeElement))
    target?.focus({ preventScroll: true });
}

/** @type {(name: string, text: string) => void} */
export function download(name, text) {
  const address = URL.createObjectURL(new Blob([text], { type: "application/jsonl" }));
  make("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}
