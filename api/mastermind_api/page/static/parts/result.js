// The end of a game, and what to do next.

import { copyResult } from "../dialogs/share.js";
import { randomKey } from "../lib/api.js";
import { dateOfDaily, secondsToNextDaily, todaysDaily } from "../lib/daily.js";
import { actions, button, fill, html, statusLine } from "../lib/dom.js";
import { sameRules } from "../lib/rules.js";
import { count, describeOutcome, duration } from "../lib/words.js";

/** @typedef {import("../app.js").Visit} Visit */

/** @param {Visit} visit @param {Game} game @param {Challenge | null} challenge */
export function resultPanel(visit, game, challenge) {
  const [{ app }, status, key] = [visit, statusLine({ id: "result-status" }), randomKey()];
  const playAgain = () =>
    app.attempt(async () => {
      app.go("", (await app.player.call("POST", "games", { body: sameRules(game), key })).id);
    }, status.warn);
  const round = (game.round ?? 1) + 1;
  const next =
    challenge && round <= challenge.rounds && !challenge.closed
      ? button("Next round", () => app.go(`challenge=${challenge.id}&round=${round}`), {
          class: "primary",
        })
      : button("Play again", playAgain, { class: "primary" });
  return html(
    "section",
    { id: "result", class: "panel", "aria-labelledby": "outcome" },
    html("h2", { id: "outcome", tabindex: -1 }, describeOutcome(game)),
    dateOfDaily(game.challenge) && aboutTheDaily(visit, game),
    actions(
      next,
      button("Copy result", () => copyResult(game, status.say)),
    ),
    status.node,
  );
}

/** @param {Visit} visit @param {Game} game */
function aboutTheDaily({ app, signal }, game) {
  const [streak, next] = [html("span"), html("span")];
  const today = html("a", { href: "#challenge=daily" }, "Play today's daily");
  const tick = () =>
    fill(
      next,
      String(game.challenge) < todaysDaily()
        ? today
        : `Next daily in ${duration(secondsToNextDaily())}.`,
    );
  const timer = setInterval(() => today.isConnected || tick(), 1000);
  signal.addEventListener("abort", () => clearInterval(timer));
  tick();
  app.attempt(
    async () =>
      fill(streak, `Streak: ${count((await app.player.identify()).daily_streak, "day")}. `),
    () => {}, // The result stands without it.
  );
  return html("p", { id: "daily" }, streak, next);
}
