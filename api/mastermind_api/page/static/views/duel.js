// A duel, for its players and for whoever has its link: #duel=ID.

import { isError } from "../lib/api.js";
import { heading, html, layout, quiet } from "../lib/dom.js";
import { describeOutcome, nameOf, rulesOf, spelt } from "../lib/words.js";
import { board } from "../parts/board.js";
import { CodeChoice } from "../parts/code-choice.js";
import { countdown } from "../parts/countdown.js";
import { duelResult, duelStatus, waitingPanel } from "../parts/duel-state.js";
import { helpPanel } from "../parts/help.js";
import { invitation } from "../parts/invitation.js";
import { namePrompt } from "../parts/name.js";
import { Review } from "../parts/review.js";
import { Table } from "../parts/table.js";

/** @typedef {import("../app.js").Visit} Visit */

/** @type {import("../app.js").View} */
export function showDuel(visit) {
  const [{ player, news }, path] = [visit.app, `duels/${visit.id("duel")}`];
  const [table, review] = [new Table(visit), new Review(visit)];
  const choice = new CodeChoice("Your code for them");
  news.follow("duel", visit.id("duel"));

  /** @param {Duel} duel @param {Profile} me @param {Game} own */
  function played(duel, me, own) {
    const [isOpen, chosen] = [own.status === "in_progress", duel.you?.code];
    const mine = duel.players.findIndex((one) => one.player_id === me.id);
    const [you, other] = [duel.players[mine], duel.players[1 - mine]];
    const result = duel.status === "finished" && duelResult(visit, duel, me, own);
    const title = html(
      "span",
      {},
      `You ${you.wins} – ${other.wins} `,
      html("bdi", {}, nameOf(other)),
    );
    return layout(
      "play duel",
      heading(title, rulesOf(duel), countdown(visit, own, null, true)),
      table.draw(own, {
        // A duel can be decided while this game is open, and the controls then stay where they are.
        top: result ? isOpen && result : duelStatus(duel, me),
        rival: seat(visit, other),
        ending: !isOpen && (result || waitingPanel(visit, duel, own, describeOutcome(own))),
        celebrates: duel.winner === mine,
      }),
      html(
        "div",
        { class: "stack side" },
        namePrompt(visit, me),
        isOpen ? helpPanel(duel, "Fewer attempts win, and there are no hints.") : review.draw(own),
        chosen &&
          html("div", { class: "help" }, quiet(`Your code for them is ${spelt(chosen, duel)}.`)),
      ),
    );
  }

  /** @param {Duel} duel @param {Profile} me */
  const watched = (duel, me) =>
    layout(
      "spectate",
      heading(duel.you ? "Duel" : "Watching a duel", rulesOf(duel)),
      duel.status === "finished" ? duelResult(visit, duel, me, null) : duelStatus(duel, me),
      html("div", { class: "seats" }, ...duel.players.map((one) => seat(visit, one))),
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
    if (duel.status === "waiting") return invitation(visit, duel, me, choice);
    const own = duel.you?.game_id && (await player.call("GET", `games/${duel.you.game_id}`));
    return () => (own ? played(duel, me, own) : watched(duel, me));
  };
}

/** A board that is only watched. @param {Visit} visit @param {Duellist} player */
function seat(visit, player) {
  const [{ game }, name] = [player, nameOf(player)];
  const label = html(
    "div",
    { class: "seat" },
    html("h2", {}, html("bdi", {}, name)),
    game && countdown(visit, game),
  );
  const shown = game
    ? board(visit, game, { noun: `${name}'s guess` })
    : quiet("This game is gone.");
  return html("section", { class: "watched", "aria-label": `${name}'s board` }, label, shown);
}
