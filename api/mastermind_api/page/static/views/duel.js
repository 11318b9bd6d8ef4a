// A duel, for its players and for whoever has its link: #duel=ID.

import { openScreen } from "../dialogs/dialog.js";
import { isError } from "../lib/api.js";
import { button, heading, html, layout, quiet, stack } from "../lib/dom.js";
import { t } from "../lib/language.js";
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
  const choice = new CodeChoice(t("common.yourCodeThem"));
  news.follow("duel", visit.id("duel"));

  /** @param {Duel} duel @param {Profile} me @param {Game} own @param {Duel[]} newest */
  function played(duel, me, own, newest) {
    const [isOpen, chosen] = [own.status === "in_progress", duel.you?.code];
    const mine = duel.players.findIndex((one) => one.player_id === me.id);
    const [you, other] = [duel.players[mine], duel.players[1 - mine]];
    const result = duel.status === "finished" && duelResult(visit, duel, me, own, newest);
    const title = t("duel.title", { yours: you.wins, theirs: other.wins, name: nameOf(other) });
    const enlarge = () =>
      openScreen(visit.app, nameOf(other), (screen) => async () => {
        /** @type {Duel} */
        const { players } = await player.call("GET", path);
        return () => stack(html("div", { class: "enlarged" }, boardOf(screen, players[1 - mine])));
      });
    visit.once("begun", () => scrollTo(0, 0)); // Accept is far down its screen.
    return layout(
      "play duel",
      heading(title, rulesOf(duel), countdown(visit, own, null, true)),
      table.draw(own, {
        // A duel can be decided while this game is open, and the controls then stay where they are.
        top: result
          ? isOpen
            ? result
            : !other.computer && namePrompt(visit, me)
          : duelStatus(duel, me),
        rival: seat(visit, other, enlarge),
        ending: !isOpen && (result || waitingPanel(visit, duel, own, describeOutcome(own))),
        celebrates: duel.winner === mine,
      }),
      html(
        "div",
        { class: "stack side" },
        isOpen ? helpPanel(duel, t("duel.fewerAttemptsWin")) : review.draw(own),
        chosen &&
          html(
            "div",
            { class: "help" },
            quiet(t("duel.yourCodeThem", { code: spelt(chosen, duel) })),
          ),
      ),
    );
  }

  /** @param {Duel} duel @param {Profile} me */
  const watched = (duel, me) =>
    layout(
      "spectate",
      heading(duel.you ? t("menu.duel") : t("duel.watchingADuel"), rulesOf(duel)),
      duel.status === "finished" ? duelResult(visit, duel, me, null, []) : duelStatus(duel, me),
      html("div", { class: "seats" }, ...duel.players.map((one) => seat(visit, one))),
    );

  return async () => {
    const me = await player.identify();
    /** @type {Duel} */
    let duel;
    try {
      duel = await player.call("GET", path);
    } catch (failure) {
      // A rematch that was called off leads back to the duel before it, where the next offer will show.
      const previous = history.state?.previous;
      if (!previous || !isError(failure, "duel-not-found")) throw failure;
      return visit.redirect(`duel=${previous}`, { wasCalledOff: true });
    }
    if (duel.previous_id && !history.state?.previous && !visit.signal.aborted)
      history.replaceState({ previous: duel.previous_id }, "");
    if (duel.status === "waiting") return invitation(visit, duel, me, choice);
    const own = duel.you?.game_id && (await player.call("GET", `games/${duel.you.game_id}`));
    const newest = own && duel.rematch_id ? (await player.list("duels?", 10)).items : [];
    return () => (own ? played(duel, me, own, newest) : watched(duel, me));
  };
}

/** @param {import("../lib/screen.js").Screen} screen @param {Duellist} player */
const boardOf = (screen, { game }) => (game ? board(screen, game) : quiet(t("duel.gameGone")));

/** A board that is only watched. @param {Visit} visit @param {Duellist} player @param {() => unknown} [enlarge] For where it is only a strip. */
function seat(visit, player, enlarge) {
  const name = nameOf(player);
  const label = html(
    "div",
    { class: "seat" },
    html("h2", {}, name),
    player.game && countdown(visit, player.game),
  );
  const whose = t("duel.boardOf", { name });
  const larger =
    enlarge && button("", enlarge, { class: "enlarge", "aria-label": t("duel.enlarge") });
  return html(
    "section",
    { class: "watched", "aria-label": whose },
    label,
    boardOf(visit, player),
    larger,
  );
}
