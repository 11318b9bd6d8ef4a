// A challenge's winners.

import { offerChallenge } from "../dialogs/share.js";
import { dateOfDaily } from "../lib/daily.js";
import { actions, button, html, link, panel, quiet } from "../lib/dom.js";
import { duration, STANDINGS_HIDDEN } from "../lib/words.js";
import { ranking } from "./ranking.js";

const ROWS = 10;

/** @param {import("../app.js").Visit} visit @param {string} id @returns {Promise<List<Standing>>} */
export const loadLeaderboard = (visit, id) => visit.list(`challenges/${id}/leaderboard?`, ROWS);

/** @param {Challenge} challenge @param {Game} game @param {List<Standing>} winners */
export function leaderboardPanel(challenge, game, winners) {
  const isUnranked = game.status === "won" && !winners.you;
  const why = challenge.entry === "removed" ? "the host removed you" : "you knew the code";
  const list = html(
    "div",
    { id: "standings", class: "stack" },
    isUnranked && !winners.hidden && quiet(`You are not ranked, because ${why}.`),
    winners.items.length > 0
      ? ranking(winners, { Attempts: (row) => row.attempts, Time: (row) => duration(row.seconds) })
      : winners.hidden
        ? STANDINGS_HIDDEN
        : `Nobody ${isUnranked ? "else " : ""}has solved it yet.`,
    winners.more(),
  );
  const controls = actions(
    challenge.can_start && button("Invite a friend", () => offerChallenge(challenge)),
    !dateOfDaily(challenge.id) && link(`contest=${challenge.id}`, "Standings"),
  );
  return panel("Leaderboard", { id: "leaderboard" }, list, controls);
}
