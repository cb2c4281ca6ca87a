/** The tabs of the side pane, in order. */

import { checks } from "./checks";
import { help } from "./help";
import { meaning } from "./meaning";
import type { Panel } from "./panel";
import { play } from "./play";
import { playtest } from "./playtest";
import { position } from "./position";

export const PANELS: Panel[] = [checks, meaning, position, play, playtest, help];
