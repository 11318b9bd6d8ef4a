// How a duel stands, or how it ended.

import { openForm } from "../dialogs/dialog.js";
import { newDuel } from "../dialogs/setup.js";
import { nullIf } from "../lib/api.js";
import { actions, announce, button, html, link, quiet } from "../lib/dom.js";
import { t } from "../lib/language.js";
import {
  clockOf,
  duelOutcome,
  nameOf,
  score,
  sentences,
  wasOutplayed,
  winsOf,
} from "../lib/words.js";
import { CodeChoice } from "./code-choice.js";
import { ending, reviewButton } from "./result.js";

const NOTE = "rematch-status";

/** @typedef {import("../app.js").Visit} Visit */

/** For a player whose part in the duel is over. @param {Duel} duel @param {Duellist} player @param {Profile} me */
function howItWent(duel, player, me) {
  const [{ game }, name, isYou] = [player, nameOf(player), player.player_id === me.id];
  if (!game) {
    if (duel.winner === duel.players.indexOf(player)) return ""; // They were erased after winning.
    return isYou ? t("duel.youForfeited") : t("duel.theyForfeited", { name });
  }
  const { status, attempts, timed_out } = game;
  if (status === "won")
    return isYou ? t("duel.youSolved", { attempts }) : t("duel.theySolved", { name, attempts });
  if (wasOutplayed(duel, player))
    return isYou ? t("duel.youNeededMore") : t("duel.theyNeededMore", { name });
  if (status === "in_progress") return "";
  if (timed_out) return isYou ? t("duel.youOutOfTime") : t("duel.theyOutOfTime", { name });
  if (status === "resigned") return isYou ? t("duel.youGaveUp") : t("duel.theyGaveUp", { name });
  return isYou ? t("duel.youOutOfAttempts") : t("duel.theyOutOfAttempts", { name });
}

/** What an undecided duel waits for. @param {Duel} duel @param {Profile} me */
export function duelStatus(duel, me) {
  /** @param {Duellist} player @param {number} index */
  function about(player, index) {
    const [{ game, must_solve_in: most }, name, isYou] = [
      player,
      nameOf(player),
      player.player_id === me.id,
    ];
    if (game?.status !== "in_progress") return [howItWent(duel, player, me)];
    const [last, isAlone] = [
      game.guesses.at(-1),
      duel.players[1 - index].game?.status !== "in_progress",
    ];
    if (isYou && most) return [t("duel.youMust", { most })];
    if (isYou) return [isAlone && t("duel.youCanWin")];
    return [
      last
        ? t("duel.theirGuess", { name, row: last.attempt, scored: score(last) })
        : t("duel.noGuessYet", { name }),
      most ? t("duel.theyMust", { name, most }) : isAlone && t("duel.theyCanWin", { name }),
    ];
  }

  const onlooker = !duel.you && t("duel.onlooker");
  const text = sentences(onlooker, ...duel.players.flatMap(about));
  return html("p", { id: "duel-status", class: "offer", role: "status" }, text);
}

/** @param {Visit} visit */
const anotherDuel = ({ app }) => button(t("common.newDuel"), () => newDuel(app));

/** For a player who has finished, and whose opponent may never come back. @param {Visit} visit @param {Duel} duel @param {Game} own @param {string} outcome */
export function waitingPanel(visit, duel, own, outcome) {
  const about = quiet(clockOf(duel) ? t("duel.waitsForClock") : t("duel.waits"));
  return ending(visit, outcome, about, actions(anotherDuel(visit), reviewButton(own)));
}

/** Withdraws or declines it. @param {Visit} visit @param {Duel} duel One that waits. */
export const callOff = ({ app }, { id }) =>
  app.player.call("DELETE", `duels/${id}`).catch(nullIf("duel-not-found"));

/** @param {Visit} visit @param {string} id @param {Duel | undefined} next It, if it is among the player's newest. */
function aboutTheRematch(visit, id, next) {
  const leadingThere = (/** @type {string} */ label) =>
    link(`duel=${id}`, label, { class: "primary" });
  if (!next?.can_join)
    return [leadingThere(next?.can_withdraw ? t("rematch.waiting") : t("rematch.begun"))];
  const decline = () => visit.act(NOTE, () => callOff(visit, next));
  return [
    leadingThere(t("rematch.offered", { name: nameOf(next.players[0]) })),
    button(t("rematch.decline"), decline),
  ];
}

/** @param {Visit} visit @param {Duel} duel @param {Profile} me @param {Game | null} own @param {Duel[]} newest The player's duels. */
export function duelResult(visit, duel, me, own, newest) {
  const { app } = visit;
  const tally = duel.players.map((player) =>
    t("duel.tally", { name: nameOf(player), wins: winsOf(player.wins) }),
  );

  function rematch() {
    const choice = new CodeChoice(t("common.yourCodeThem"));
    openForm(app, t("duelState.rematch"), [choice.draw(duel)], t("common.play"), async () => {
      const body = { code: choice.code };
      const { id } = await app.player.call("POST", `duels/${duel.id}/rematch`, { body });
      await app.go(`duel=${id}`);
    });
  }

  const next = duel.rematch_id
    ? aboutTheRematch(
        visit,
        duel.rematch_id,
        newest.find(({ id }) => id === duel.rematch_id),
      )
    : [duel.can_rematch && button(t("duelState.rematch"), rematch, { class: "primary" })];
  const isOpen = own?.status === "in_progress";
  const story = sentences(...duel.players.map((player) => howItWent(duel, player, me)));
  const wasCalledOff = history.state?.wasCalledOff && !duel.rematch_id;
  visit.once("decided", () => announce(`${duelOutcome(duel, me.id)}. ${story}`));
  return ending(
    visit,
    duelOutcome(duel, me.id),
    html("p", {}, sentences(story, isOpen && t("duelState.youCanStill"))),
    quiet(wasCalledOff ? t("rematch.calledOff") : tally.join(" · ")),
    visit.note(NOTE),
    actions(...next, anotherDuel(visit), own && !isOpen && reviewButton(own)),
  );
}
