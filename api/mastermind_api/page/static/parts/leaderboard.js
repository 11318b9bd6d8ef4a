// A challenge's winners.

import { offerChallenge } from "../dialogs/share.js";
import { dateOfDaily } from "../lib/daily.js";
import { actions, button, fill, html, panel, quiet } from "../lib/dom.js";
import { duration } from "../lib/words.js";
import { ranking } from "./ranking.js";

const PAGE = 10;

/** @param {import("../app.js").Visit} visit @param {Challenge} challenge @param {Game} game */
export function leaderboardPanel({ app, signal }, challenge, game) {
  const list = html("div", { id: "standings", class: "stack" });

  /** @param {Winner[]} earlier @param {string} cursor */
  function load(earlier = [], cursor = "") {
    const path = `challenges/${challenge.id}/leaderboard?limit=${PAGE}&cursor=${cursor}`;
    const showPage = async () => show(await app.player.call("GET", path), earlier);
    return app.attempt(showPage, (text) => fill(list, text));
  }

  /** @param {Page<Winner>} page @param {Winner[]} earlier */
  function show({ items: more, next, you }, earlier) {
    const items = [...earlier, ...more];
    const isUnranked = game.status === "won" && !you;
    const why =
      challenge.host_id === game.player_id ? "you chose the code" : "the host removed you";
    fill(
      list,
      isUnranked && quiet(`You are not ranked, because ${why}.`),
      items.length > 0
        ? ranking(
            { items, next, you },
            { Attempts: (row) => row.attempts, Time: (row) => duration(row.seconds) },
          )
        : `Nobody ${isUnranked ? "else " : ""}has solved it yet.`,
      next && button("More", () => load(items, next)),
    );
  }

  app.player.addEventListener("rename", () => load(), { signal });
  load();
  const controls = actions(
    button("Invite a friend", () => offerChallenge(challenge)),
    button("Refresh", () => load()),
    !dateOfDaily(challenge.id) && html("a", { href: `#contest=${challenge.id}` }, "Standings"),
  );
  return panel("Leaderboard", { id: "leaderboard" }, list, controls);
}
