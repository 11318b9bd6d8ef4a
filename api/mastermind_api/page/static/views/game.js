// A game of the player's: their own, or a round of a challenge (#challenge=ID&round=N).

import { offerToWatch } from "../dialogs/share.js";
import { call, nullIf, randomKey } from "../lib/api.js";
import { dateOfDaily, todaysDaily } from "../lib/daily.js";
import { actions, button, byId, fill, heading, html } from "../lib/dom.js";
import { CLASSIC } from "../lib/rules.js";
import { boardName, gameTitle } from "../lib/words.js";
import { helpPanel } from "../parts/help.js";
import { leaderboardPanel } from "../parts/leaderboard.js";
import { namePrompt } from "../parts/name.js";
import { resultPanel } from "../parts/result.js";
import { reviewPanel } from "../parts/review.js";
import { Table } from "../parts/table.js";

/** @typedef {import("../app.js").Visit} Visit */

/** @param {GameSummary} game */
export function addressOf({ challenge, round, duel }) {
  if (!challenge) return duel ? `duel=${duel}` : "";
  return `challenge=${challenge}${round === 1 ? "" : `&round=${round}`}`;
}

/** The game that this tab had, or else the player's newest. @param {Visit} visit */
export async function showOwnGame(visit) {
  const { player } = visit.app;
  const me = await player.identify();
  /** @type {Page<GameSummary>} */
  const { items } = await player.call("GET", "games");
  const newest = items.find((game) => !game.challenge && !game.duel);
  const game =
    (await ownGame(visit.game, me)) ??
    (await ownGame(newest?.id, me)) ??
    (await player.call("POST", "games", { body: CLASSIC, key: randomKey() }));
  const daily = items.find((one) => one.status === "in_progress" && dateOfDaily(one.challenge));
  const finish = daily && html("a", { href: `#${addressOf(daily)}` }, "Finish it");
  const offer =
    daily && html("p", { class: "offer" }, `${gameTitle(daily)} is still open. `, finish);
  mountGame(visit, me, game, null, offer);
}

/** @param {Visit} visit */
export async function showChallenge(visit) {
  const { app, address } = visit;
  const id = visit.id("challenge") === "daily" ? todaysDaily() : visit.id("challenge");
  const me = await app.player.identify();
  const known = await ownGame(visit.game, me); // It outlives its challenge.
  const loading = call("GET", `challenges/${id}`);
  /** @type {Challenge | null} */
  const challenge = await (known ? loading.catch(nullIf("challenge-not-found")) : loading);
  if (!known && challenge?.rounds !== 1 && !address.has("round")) {
    visit.settle(`contest=${id}`);
    return app.show();
  }
  visit.signal.throwIfAborted();
  const body = { challenge: id, round: address.get("round") };
  mountGame(visit, me, known ?? (await app.player.call("POST", "games", { body })), challenge);
}

/** @param {string | null | undefined} id @param {Profile} me @returns {Promise<Game | null>} */
async function ownGame(id, me) {
  const game = id && (await call("GET", `games/${id}`).catch(nullIf("game-not-found")));
  return game?.player_id === me.id ? game : null;
}

/**
 * @param {Visit} visit @param {Profile} me @param {Game} first @param {Challenge | null} challenge
 * @param {import("../lib/dom.js").Child} offer
 */
function mountGame(visit, me, first, challenge, offer = null) {
  const [table, changing] = [new Table(visit, first, update), html("div", { class: "stack" })];
  const isDaily = dateOfDaily(first.challenge);
  const giveUp = button("Give up", () => table.giveUp());
  const title = heading(gameTitle(first, challenge), boardName(first));
  const name = challenge && !isDaily && namePrompt(visit, me); // Standings list whoever joins.

  /** @param {Game} game */
  function update(game) {
    giveUp.hidden = !table.isOpen;
    if (table.isOpen && changing.hasChildNodes()) return;
    fill(
      changing,
      !table.isOpen && resultPanel(visit, game, challenge),
      isDaily && game.status === "won" && namePrompt(visit, me),
      !table.isOpen && reviewPanel(visit.app, game),
      challenge?.rounds === 1 && leaderboardPanel(visit, challenge, game),
    );
    if (!table.isOpen) byId("outcome").focus();
  }

  const controls = actions(
    challenge &&
      challenge.rounds > 1 &&
      html("a", { href: `#contest=${challenge.id}` }, "Rounds and standings"),
    button("Let others watch", () => offerToWatch(first)),
    giveUp,
  );
  visit.settle(addressOf(first), first.id);
  visit.mount(
    "",
    html("section", { "aria-labelledby": "title" }, offer, title, table.node),
    html("div", { class: "stack side" }, name, changing, controls, helpPanel(first)),
  );
  table.start();
}
