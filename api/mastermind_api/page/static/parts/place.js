// How a contest ended for the player.

import { html } from "../lib/dom.js";
import { count, NEVER_STARTED, ordinal, resultOf } from "../lib/words.js";
import { confetti } from "./board.js";

/** A headline and a line more. Null until it has closed, and for somebody with no row. @param {Standings} standings */
export function placeIn({ challenge, you, items, entrant_count }) {
  if (!challenge.closed || !you) return null;
  if (challenge.waiting) return ["No contest this time", NEVER_STARTED];
  if (!you.won)
    return [
      "No code cracked this time",
      you.started ? "A review of your rounds shows what to try next." : "You began no round.",
    ];
  const isShared = items.some((row) => row.rank === you.rank && row.player_id !== you.player_id);
  const result = `${resultOf(you)}, among ${count(entrant_count, "player")}.`;
  if (you.rank === 1) return [isShared ? "You won, in a tie!" : "You won!", result];
  return [`${isShared ? "You tied for" : "You came"} ${ordinal(you.rank)}`, result];
}

/** @param {Standings} standings @param {import("../lib/dom.js").Child} more */
export function placePanel(standings, more) {
  const [headline, line] = placeIn(standings) ?? [];
  const rank = standings.you?.won && standings.you.rank;
  return (
    headline &&
    html(
      "section",
      { id: "place", class: "panel", "data-rank": rank || null, "aria-label": "Your place" },
      html("h2", {}, headline),
      html("p", {}, line),
      more,
      rank === 1 && confetti(),
    )
  );
}
