// Beside a game: the daily's winners, or the standings of a challenge that has one round.

import { offerChallenge } from "../dialogs/share.js";
import { dateOfDaily } from "../lib/daily.js";
import { actions, button, html, link, panel, quiet } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { duration } from "../lib/words.js";
import { ranking } from "./ranking.js";
import { standingsTable } from "./standings.js";

const ROWS = 10;

/** Gives the player's rank, and the drawing. @param {import("../app.js").Visit} visit @param {Challenge} challenge @param {Game} game */
export async function loadLeaderboard(visit, challenge, game) {
  const [{ id, entry, can_start }, isDaily] = [challenge, dateOfDaily(challenge.id)];
  const list = await visit.list(`challenges/${id}/${isDaily ? "leaderboard" : "standings"}?`, ROWS);
  const isUnranked = game.status === "won" && !list.you && !list.hidden;
  const inContest =
    entry === "removed" ? t("leaderboard.youNotRanked") : t("leaderboard.youNotRankedBecause");
  const why = isDaily ? t("leaderboard.youNotRankedBecauseDaily") : inContest;
  const draw = () =>
    panel(
      isDaily ? t("leaderboard.leaderboard") : t("common.standings"),
      { id: "leaderboard" },
      html(
        "div",
        { id: "standings", class: "stack" },
        isUnranked && quiet(why),
        isDaily ? winners(list) : standingsTable(list),
        list.more(),
      ),
      actions(
        can_start && button(t("common.inviteAFriend"), () => offerChallenge(challenge)),
        !isDaily && link(`contest=${id}`, t("leaderboard.challengePage")),
      ),
    );
  return {
    rank: /** @type {number | undefined} */ (list.you?.won === 0 ? undefined : list.you?.rank),
    draw,
  };
}

/** @param {List<Standing>} list */
const winners = (list) =>
  list.items.length > 0
    ? ranking(list, {
        [t("column.attempts")]: (row) => row.attempts,
        [t("column.time")]: (row) => duration(row.seconds),
      })
    : t("leaderboard.nobodySolvedDay");
