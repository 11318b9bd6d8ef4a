// Following somebody else's game: #watch=ID.

import { call } from "../lib/api.js";
import { heading, html, layout, quiet } from "../lib/dom.js";
import { streamFor } from "../lib/stream.js";
import { boardName, describeGuess, describeOutcome } from "../lib/words.js";
import { board, revealLastRow } from "../parts/board.js";
import { countdown } from "../parts/countdown.js";

const WHY_HIDDEN =
  "The colors are hidden because this is a challenge, which you may yet want to play.";

/** @type {import("../app.js").View} */
export function showWatched(visit) {
  const path = `watch/${visit.id("watch")}`;
  const keepStreaming = streamFor(visit, path, "game");

  return async () => {
    /** @type {WatchedGame} */
    const game = await call("GET", path);
    const [goesOn, last] = [game.status === "in_progress", game.guesses.at(-1)];
    const latest = last ? describeGuess(last, game) : "Waiting for the first guess.";
    if (goesOn) keepStreaming();
    return () => {
      visit.once(`guess ${game.attempts}`, revealLastRow);
      return layout(
        "narrow",
        html(
          "section",
          { class: "stack" },
          heading(goesOn ? "Watching live" : "Watching", boardName(game)),
          game.challenge && quiet(WHY_HIDDEN),
          board(game),
          countdown(visit, game),
          html("p", { id: "message", role: "status" }, goesOn ? latest : describeOutcome(game)),
        ),
      );
    };
  };
}
