// Following somebody else's game: #watch=ID.

import { dateOfDaily } from "../lib/daily.js";
import { actions, heading, html, layout, link } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { boardName, dailyName, describeGuess, describeOutcome } from "../lib/words.js";
import { board } from "../parts/board.js";
import { countdown } from "../parts/countdown.js";
import { messageOf, tableOf } from "../parts/table.js";

/** @type {import("../app.js").View} */
export function showWatched(visit) {
  const path = `watch/${visit.id("watch")}`;
  visit.app.news.follow("watch", visit.id("watch"));

  return async () => {
    /** @type {WatchedGame} */
    const game = await visit.app.replies.get(path);
    const [goesOn, last] = [game.status === "in_progress", game.guesses.at(-1)];
    const latest = last ? describeGuess(last, game) : t("watch.waitingFirstGuess");
    const day = dateOfDaily(game.challenge);
    const title = day
      ? t("watch.daily", { daily: dailyName(day) })
      : goesOn
        ? t("watch.watchingLive")
        : t("watch.watching");
    const why = day ? t("watch.hiddenDaily") : t("watch.hiddenChallenge");
    return () =>
      layout(
        "play alone",
        heading(title, boardName(game), countdown(visit, game)),
        tableOf({
          top: game.challenge && html("p", { class: "offer" }, why),
          own: html("div", { id: "board" }, board(visit, game)),
          tray: [
            messageOf({ text: goesOn ? latest : describeOutcome(game) }),
            day &&
              actions(
                link(`challenge=${game.challenge}`, t("watch.playThisDaily"), { class: "primary" }),
              ),
          ],
        }),
      );
  };
}
