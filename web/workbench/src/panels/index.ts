/** The tabs of the side pane, in order. */

import { meaning } from "./meaning";
import type { Panel } from "./panel";
import { play } from "./play";
import { playtest } from "./playtest";
import { position } from "./position";
import { problems } from "./problems";

export const PANELS: Panel[] = [problems, meaning, position, play, playtest];
