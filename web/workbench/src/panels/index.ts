/** The tabs of the side pane, in order. */

import type { Panel } from "./panel";
import { play } from "./play";
import { problems } from "./problems";

export const PANELS: Panel[] = [problems, play];
