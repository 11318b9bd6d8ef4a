// How a duel stands, or how it ended.

import { openForm } from "../dialogs/dialog.js";
import { newDuel } from "../dialogs/setup.js";
import { actions, announce, button, html, link, quiet } from "../lib/dom.js";
import { clockOf, count, duelOutcome, nameOf, score, wasOutplayed } from "../lib/words.js";
import { CodeChoice } from "./code-choice.js";
import { ending, reviewButton } from "./result.js";

/** @typedef {import("../app.js").Visit} Visit */

/** @param {Duellist} player @param {Profile} me */
const called = (player, me) => (player.player_id === me.id ? "You" : nameOf(player));

/** For a player whose part in the duel is over. @param {Duel} duel @param {Duellist} player @param {Profile} me */
function howItWent(duel, player, me) {
  const [{ game }, name] = [player, called(player, me)];
  if (game?.status === "won") return `${name} solved it in ${game.attempts}.`;
  if (wasOutplayed(duel, player)) return `${name} needed more attempts.`;
  if (game?.status === "in_progress") return "";
  if (!game) return `${name} forfeited.`;
  const failed = game.status === "resigned" ? "gave up" : "ran out of attempts";
  return `${name} ${game.timed_out ? "ran out of time" : failed}.`;
}

/** What an undecided duel waits for. @param {Duel} duel @param {Profile} me */
export function duelStatus(duel, me) {
  /** @param {Duellist} player @param {number} index */
  function sentence(player, index) {
    const [{ game, must_solve_in: most }, name] = [player, called(player, me)];
    if (game?.status !== "in_progress") return howItWent(duel, player, me);
    const last = game.guesses.at(-1);
    const latest = last ? `guess ${last.attempt} scored ${score(last)}` : "no guess yet";
    const progress = player.player_id === me.id ? "" : `${name}: ${latest}. `;
    if (most) return `${progress}${name} must solve in ${most} or fewer, and ${most} is a draw.`;
    const isAlone = duel.players[1 - index].game?.status !== "in_progress";
    return isAlone ? `${progress}${name} can win by solving it. Otherwise it is a draw.` : progress;
  }

  const onlooker = duel.you ? "" : "Both seats are taken, so you are watching. ";
  const text = onlooker + duel.players.map(sentence).join(" ").trim();
  return html("p", { id: "duel-status", class: "offer", role: "status" }, text);
}

/** @param {Visit} visit */
const anotherDuel = ({ app }) => button("New duel", () => newDuel(app));

/** For a player who has finished, and whose opponent may never come back. @param {Visit} visit @param {Duel} duel @param {Game} own @param {string} outcome */
export function waitingPanel(visit, duel, own, outcome) {
  const until = clockOf(duel) ? "until their clock runs out" : "for as long as they take";
  const about = quiet(`The duel waits ${until}, and stays under My games.`);
  return ending(visit, outcome, about, actions(anotherDuel(visit), reviewButton(own)));
}

/** @param {Visit} visit @param {Duel} duel @param {Profile} me @param {Game | null} own */
export function duelResult(visit, duel, me, own) {
  const { app } = visit;
  const tally = duel.players.flatMap((player, index) => [
    index ? " · " : "",
    html("bdi", {}, nameOf(player)),
    `: ${count(player.wins, "win")}`,
  ]);

  function rematch() {
    const choice = new CodeChoice("Your code for them");
    openForm(app, "Rematch", [choice.draw(duel)], "Play", async () => {
      const body = { code: choice.code };
      const { id } = await app.player.call("POST", `duels/${duel.id}/rematch`, { body });
      await app.go(`duel=${id}`);
    });
  }

  const next = duel.rematch_id
    ? link(`duel=${duel.rematch_id}`, "A rematch was offered: go to it", { class: "primary" })
    : duel.can_rematch && button("Rematch", rematch, { class: "primary" });
  const isOpen = own?.status === "in_progress";
  const story = duel.players.map((player) => howItWent(duel, player, me)).join(" ");
  visit.once("decided", () => announce(`${duelOutcome(duel, me.id)}. ${story}`));
  return ending(
    visit,
    duelOutcome(duel, me.id),
    html("p", {}, story, isOpen && " You can still finish your game."),
    quiet(...tally),
    actions(next, anotherDuel(visit), own && !isOpen && reviewButton(own)),
  );
}
