/** The line between the text and the pane, which is dragged or moved by the arrow keys. */

import { el } from "../dom";

const [LEAST, MOST] = [25, 70];
let share = 46;

export function divider(desk: HTMLElement): HTMLElement {
  const move = (to: number) => {
    share = Math.max(LEAST, Math.min(MOST, to));
    desk.style.setProperty("--text-share", `${share}%`);
    line.ariaValueNow = String(Math.round(share));
  };
  const line = el("div", {
    class: "divider",
    role: "separator",
    tabindex: 0,
    "aria-label": "Width of the text",
    "aria-orientation": "vertical",
    "aria-valuemin": LEAST,
    "aria-valuemax": MOST,
    onpointerdown: (event) => (event.preventDefault(), line.setPointerCapture(event.pointerId)),
    onpointermove: (event) =>
      line.hasPointerCapture(event.pointerId) && move((100 * event.clientX) / desk.clientWidth),
    onkeydown: ({ key }) => move(share + ({ ArrowLeft: -3, ArrowRight: 3 }[key] ?? 0)),
  });
  move(share);
  return line;
}
