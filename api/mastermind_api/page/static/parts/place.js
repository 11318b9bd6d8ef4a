// How a contest ended for the player.

import { html } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { ordinal, resultOf } from "../lib/words.js";
import { confetti } from "./board.js";

/** A headline and a line more. Null until it has closed, and for somebody with no row. @param {Standings} standings */
export function placeIn({ challenge, you, items, entrant_count }) {
  if (!challenge.closed || !you) return null;
  if (challenge.waiting) return [t("place.noContestTime"), t("standings.neverStarted")];
  if (!you.won)
    return [
      t("place.noCodeCracked"),
      you.started ? t("place.reviewYourRounds") : t("place.youBeganNo"),
    ];
  const isShared = items.some((row) => row.rank === you.rank && row.player_id !== you.player_id);
  const result = t("place.among", { result: resultOf(you), count: entrant_count });
  if (you.rank === 1) return [isShared ? t("place.youWonTie") : t("place.youWon"), result];
  const place = ordinal(you.rank);
  return [isShared ? t("place.youTiedFor", { place }) : t("place.youCame", { place }), result];
}

/** @param {Standings} standings @param {import("../lib/dom.js").Child} more */
export function placePanel(standings, more) {
  const [headline, line] = placeIn(standings) ?? [];
  const rank = standings.you?.won && standings.you.rank;
  return (
    headline &&
    html(
      "section",
      {
        id: "place",
        class: "panel",
        "data-rank": rank || null,
        "aria-label": t("place.yourPlace"),
      },
      html("h2", {}, headline),
      html("p", {}, line),
      more,
      rank === 1 && confetti(),
    )
  );
}
