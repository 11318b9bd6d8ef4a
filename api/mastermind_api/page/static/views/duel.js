// A duel, for its players and for whoever has its link: #duel=ID.

import { openForm } from "../dialogs/dialog.js";
import { newDuel } from "../dialogs/setup.js";
import { isError } from "../lib/api.js";
import { actions, button, byId, heading, html, layout, link, panel, quiet } from "../lib/dom.js";
import { streamFor } from "../lib/stream.js";
import {
  clockOf,
  count,
  describeOutcome,
  duelOutcome,
  nameOf,
  rulesOf,
  score,
  spelt,
} from "../lib/words.js";
import { board } from "../parts/board.js";
import { countdown } from "../parts/countdown.js";
import { codeField, codeIn } from "../parts/fields.js";
import { helpPanel } from "../parts/help.js";
import { invitation } from "../parts/invitation.js";
import { namePrompt } from "../parts/name.js";
import { Review } from "../parts/review.js";
import { Table } from "../parts/table.js";

/** @typedef {import("../app.js").Visit} Visit */

/** @type {import("../app.js").View} */
export function showDuel(visit) {
  const [{ player }, path] = [visit.app, `duels/${visit.id("duel")}`];
  const [table, review] = [new Table(visit), new Review(visit)];
  const keepStreaming = streamFor(visit, path, "duel");

  /** @param {Duel} duel @param {Profile} me @param {Game} own */
  function played(duel, me, own) {
    const [isOpen, chosen] = [own.status === "in_progress", duel.you?.code];
    const others = duel.players.filter((one) => one.player_id !== me.id);
    return layout(
      "",
      resultPanel(visit, duel, me),
      html(
        "section",
        { "aria-labelledby": "title" },
        heading("Duel", rulesOf(duel)),
        duel.status === "in_progress" && statusOf(duel, me),
        duel.status === "in_progress" && !isOpen && !clockOf(duel) && wayOn(visit),
        table.draw(own),
        !isOpen && html("h3", { id: "outcome" }, describeOutcome(own)),
      ),
      html(
        "div",
        { class: "stack side" },
        namePrompt(visit, me),
        ...others.map((other) => watchedSeat(visit, other)),
        chosen && quiet(`Your code for them is ${spelt(chosen, duel)}.`),
        !isOpen && review.draw(own),
        actions(isOpen && button("Give up", () => table.giveUp())),
        helpPanel(duel),
      ),
    );
  }

  /** @param {Duel} duel @param {Profile} me */
  const watched = (duel, me) =>
    layout(
      "even",
      heading(duel.you ? "Duel" : "Watching a duel", rulesOf(duel)),
      duel.status === "in_progress" && statusOf(duel, me),
      resultPanel(visit, duel, me),
      ...duel.players.map((one) => watchedSeat(visit, one)),
    );

  return async () => {
    const me = await player.identify();
    /** @type {Duel} */
    let duel;
    try {
      duel = await player.call("GET", path);
    } catch (failure) {
      // A withdrawn rematch leads back to the duel before it, where the next offer will show.
      const previous = history.state?.previous;
      if (previous && isError(failure, "duel-not-found")) return visit.redirect(`duel=${previous}`);
      throw failure;
    }
    if (duel.previous_id && !history.state?.previous && !visit.signal.aborted)
      history.replaceState({ previous: duel.previous_id }, "");
    if (!duel.rematch_id) keepStreaming();
    if (duel.status === "waiting") return () => invitation(visit, duel, me);
    const own = duel.you?.game_id && (await player.call("GET", `games/${duel.you.game_id}`));
    return () => (own ? played(duel, me, own) : watched(duel, me));
  };
}

/** What the duel waits for. It stays in sight on a phone, where the other board does not. @param {Duel} duel @param {Profile} me */
function statusOf({ players, you }, me) {
  /** @param {Duellist} player @param {number} index */
  function sentence(player, index) {
    const [{ game, must_solve_in: most }, isMe] = [player, player.player_id === me.id];
    const [name, last] = [isMe ? "You" : nameOf(player), game?.guesses.at(-1)];
    if (game?.status !== "in_progress") {
      const failed = game?.timed_out ? "ran out of time" : "did not solve it";
      return `${name} ${game?.status === "won" ? `solved it in ${game.attempts}` : failed}.`;
    }
    const latest = last ? `guess ${last.attempt} scored ${score(last)}` : "no guess yet";
    const progress = isMe ? "" : `${name}: ${latest}. `;
    if (most) return `${progress}${name} must solve in ${most} or fewer, and ${most} is a draw.`;
    const isAlone = players[1 - index].game?.status !== "in_progress";
    return isAlone ? `${progress}${name} can win by solving it. Otherwise it is a draw.` : progress;
  }

  const onlooker = you ? "" : "Both seats are taken, so you are watching. ";
  const text = onlooker + players.map(sentence).join(" ").trim();
  return html("p", { id: "duel-status", class: "offer", role: "status" }, text);
}

/** For a player who has finished, and whose opponent may never come back. @param {Visit} visit */
const wayOn = ({ app }) =>
  html(
    "div",
    { class: "stack offer" },
    "This duel has no clock, so it waits for as long as they take. It stays under My games.",
    actions(button("Start another duel", () => newDuel(app))),
  );

/** @param {Visit} visit @param {Duellist} player */
function watchedSeat(visit, player) {
  const { game } = player;
  const state = game?.status === "in_progress" ? "Playing" : game && describeOutcome(game);
  const name = html("h2", {}, html("bdi", {}, nameOf(player)));
  const title = html(
    "div",
    { class: "heading" },
    name,
    html("p", {}, state ?? "This game is gone."),
  );
  return html(
    "section",
    { class: "watched" },
    title,
    game && countdown(visit, game),
    game && board(game),
  );
}

/** @param {Visit} visit @param {Duel} duel @param {Profile} me */
function resultPanel(visit, duel, me) {
  if (duel.status !== "finished") return null;
  const { app } = visit;
  const tally = duel.players.flatMap((player, index) => [
    index ? " · " : "",
    html("bdi", {}, nameOf(player)),
    `: ${count(player.wins, "win")}`,
  ]);

  const late = duel.players.filter(({ game }) => game?.timed_out);

  const rematch = () =>
    openForm(app, "Rematch", [codeField(duel)], "Play", async (form) => {
      const body = { code: codeIn(form, duel) };
      const { id } = await app.player.call("POST", `duels/${duel.id}/rematch`, { body });
      await app.go(`duel=${id}`);
    });

  const next = duel.rematch_id
    ? link(`duel=${duel.rematch_id}`, "A rematch was offered: go to it", { class: "primary" })
    : duel.can_rematch && button("Rematch", rematch, { class: "primary" });
  visit.once("result", () => byId("result").scrollIntoView({ block: "nearest" }));
  return panel(
    duelOutcome(duel, me.id),
    { id: "result", class: "panel duel-result", role: "status" },
    ...late.map((one) =>
      html("p", {}, `${one.player_id === me.id ? "You" : nameOf(one)} ran out of time.`),
    ),
    html("p", {}, ...tally),
    actions(next),
  );
}
