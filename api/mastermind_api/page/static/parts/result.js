// The end of a game, and what to do next. It takes the place of the controls.

import { copyResult } from "../dialogs/share.js";
import { dateOfDaily, secondsToNextDaily, todaysDaily } from "../lib/daily.js";
import { actions, button, byId, figures, html, link } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { sameRules } from "../lib/rules.js";
import { describeOutcome, duration } from "../lib/words.js";

const NOTE = "result-status";
const PRIMARY = { class: "primary" };

/** @typedef {import("../app.js").Visit} Visit */
/** @typedef {import("../lib/dom.js").Child} Child */

/** It takes the focus when it appears, so that a screen reader says it. @param {Visit} visit @param {string} outcome @param {Child[]} children */
export function ending(visit, outcome, ...children) {
  const isBusy = () => document.activeElement?.matches("input, dialog *");
  visit.once("ended", () => isBusy() || byId("outcome").focus({ preventScroll: true }));
  return html(
    "section",
    { id: "result", class: "panel", "aria-labelledby": "outcome" },
    html("h2", { id: "outcome", tabindex: -1 }, outcome),
    ...children,
  );
}

/** For narrow screens, where the review is below the board. @param {Game} game */
export const reviewButton = (game) =>
  game.attempts > 0 &&
  button(t("common.review"), () => byId("review").scrollIntoView(), { class: "when-narrow" });

/**
 * @typedef {object} Facts
 * @property {Profile} me
 * @property {Challenge | null} challenge
 * @property {number | undefined} rank
 * @property {Analysis | null} analysis
 * @property {number | null} [next] The round to play after this one.
 * @property {Child} [points] In a daily.
 * @property {string} key For making the next game.
 */

/** @param {Visit} visit @param {Game} game @param {Facts} facts */
export function resultPanel(visit, game, { me, challenge, rank, analysis, next, points, key }) {
  const isDaily = dateOfDaily(game.challenge);
  const [skill = null, luck = null] = [analysis?.skill, analysis?.luck];
  const marks = {
    [t("review.skill")]: skill === null ? "–" : Math.floor(skill),
    [t("review.luck")]: luck === null ? "–" : Math.round(luck),
  };
  const place = (isDaily || rank) && { [t("common.rank")]: rank ?? "–" };
  const streak = (isDaily || !game.challenge) && { [t("stats.streak")]: me.daily_streak };
  return ending(
    visit,
    describeOutcome(game),
    points,
    figures({ ...marks, ...place, ...streak }),
    isDaily && nextDaily(visit, game),
    actions(
      challenge && !isDaily
        ? nextInContest(visit, challenge, next)
        : button(t("result.playAgain"), () => playAgain(visit, game, key), PRIMARY),
      button(t("common.share"), () => copyResult(game, (text) => visit.say(NOTE, text))),
      reviewButton(game),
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

/** @param {Visit} visit @param {Challenge} challenge @param {number | null} [round] */
const nextInContest = ({ app }, { id }, round) =>
  round
    ? button(t("result.nextRound"), () => app.go(`challenge=${id}&round=${round}`), PRIMARY)
    : link(`contest=${id}`, t("common.seeTheStandings"), PRIMARY);

/** @param {Visit} visit @param {Game} game */
function nextDaily(visit, game) {
  visit.tick();
  const next =
    String(game.challenge) < todaysDaily()
      ? link("challenge=daily", t("result.playTodayDaily"))
      : t("result.nextDailyIn", { time: duration(secondsToNextDaily()) });
  return html(
    "p",
    { id: "daily", class: "quiet" },
    next,
    " ",
    link("calendar", t("result.calendar")),
  );
}
