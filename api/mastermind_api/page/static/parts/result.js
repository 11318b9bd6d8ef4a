// The end of a game, and what to do next.

import { copyResult } from "../dialogs/share.js";
import { dateOfDaily, secondsToNextDaily, todaysDaily } from "../lib/daily.js";
import { actions, button, byId, html, link } from "../lib/dom.js";
import { sameRules } from "../lib/rules.js";
import { count, describeOutcome, duration } from "../lib/words.js";

const NOTE = "result-status";
const PRIMARY = { class: "primary" };

/** @typedef {import("../app.js").Visit} Visit */

/** @param {Visit} visit @param {Game} game @param {Challenge | null} challenge @param {Profile} me @param {string} key For the next game. */
export function resultPanel(visit, game, challenge, me, key) {
  visit.once("ended", () => document.activeElement?.matches("input") || byId("outcome").focus());
  return html(
    "section",
    { id: "result", class: "panel", "aria-labelledby": "outcome" },
    html("h2", { id: "outcome", tabindex: -1 }, describeOutcome(game)),
    dateOfDaily(game.challenge) && aboutTheDaily(visit, game, me),
    actions(
      challenge && !dateOfDaily(challenge.id)
        ? nextInContest(visit, game, challenge)
        : button("Play again", () => playAgain(visit, game, key), PRIMARY),
      button("Copy result", () => copyResult(game, (text) => visit.say(NOTE, text))),
    ),
    visit.note(NOTE),
  );
}

/** @param {Visit} visit @param {Game} game @param {string} key */
const playAgain = (visit, game, key) =>
  visit.act(NOTE, async () => {
    const { id } = await visit.app.player.call("POST", "games", { body: sameRules(game), key });
    await visit.app.go("", id);
  });

/** @param {Visit} visit @param {Game} game @param {Challenge} challenge */
function nextInContest({ app }, game, { id, rounds, can_start }) {
  const round = (game.round ?? 1) + 1;
  return can_start && round <= rounds
    ? button("Next round", () => app.go(`challenge=${id}&round=${round}`), PRIMARY)
    : link(`contest=${id}`, "See the standings", PRIMARY);
}

/** @param {Visit} visit @param {Game} game @param {Profile} me */
function aboutTheDaily(visit, game, me) {
  visit.tick();
  const next =
    String(game.challenge) < todaysDaily()
      ? link("challenge=daily", "Play today's daily")
      : `Next daily in ${duration(secondsToNextDaily())}.`;
  return html("p", { id: "daily" }, `Streak: ${count(me.daily_streak, "day")}. `, next);
}
