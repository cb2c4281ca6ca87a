// The back of a card: a net of scales, and two fish circling.

import { GOLD, PAPER, at, blank, cropped, disc, group, line, panel, shape, times, wheel } from "./draw.js";

const DEEP = "#8c1c2b";
const PALE = "#c9666a";

const fish = () =>
  group(
    shape("M15-9C8-22-10-20-15-6L-21-3L-15-1L-13 5L-12-5C-6-12 4-2 15-9z", PAPER),
    shape("M-3-17L-7-22L4-18zM3-7L-2-3L-1-8z", GOLD),
    line("M6-15q-2.5 3.5 0 7.5", DEEP, 0.9),
    disc(10, -11, 1.2, DEEP),
  );

/** @param {number} height */
export function back(height) {
  const rows = times(Math.ceil(height / 7), (row) => `M${row % 2 ? -7 : 0} ${7 * row}${"a7 7 0 0 0 14 0".repeat(7)}`);
  return group(
    blank(height),
    panel(height, 4.5, DEEP),
    cropped(height, 8, line(rows.join(""), PALE, 0.9)),
    panel(height, 8, "none", GOLD, 1.2),
    at(50, height / 2, 1, 0, disc(0, 0, 29, DEEP, GOLD, 1.8), disc(0, 0, 26, "none", GOLD, 0.6), wheel(2, fish)),
  );
}
