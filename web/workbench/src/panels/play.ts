/** The card table. While its rules are being typed over, the match goes on under the old ones. */

import { openTable } from "../../../table/table.js";
import { el, fill, messageOf } from "../dom";
import { behindNotice } from "./notices";
import type { Good, Panel } from "./panel";

export const play: Panel = {
  id: "play",
  title: "Play",
  open(host, bench) {
    const news = el("div", { class: "origin", role: "status", hidden: true });
    const room = el("div", { class: "room" });
    const closed = new AbortController();
    let table: { close(): void; id: string } | undefined;
    let wanted: Good | undefined;

    const tell = (words: string, action?: string) => {
      news.hidden = !words;
      fill(
        news,
        el("span", {}, words),
        action && el("button", { onclick: () => void set() }, action),
      );
    };
    const set = async () => {
      const good = (wanted = bench.good());
      if (!good) return;
      tell("Setting the table…");
      try {
        const parcel = await bench.parcel(good);
        if (wanted !== good) return;
        if (parcel.id !== table?.id) {
          table?.close();
          const opened = openTable(room, parcel);
          table = { close: () => opened.close(), id: parcel.id };
        }
        if (good === bench.good()) tell("");
        else offer();
      } catch (error) {
        if (wanted === good) tell(`This game cannot be played. ${messageOf(error)}`, "Try again");
      }
    };
    const offer = () =>
      tell("The text has changed since this table was set.", "Play the new rules");

    host.append(news, behindNotice(bench, closed.signal), room);
    return {
      update: () => (table && document.activeElement?.closest(".cm-editor") ? offer() : void set()),
      close() {
        closed.abort();
        wanted = undefined;
        table?.close();
      },
    };
  },
};
