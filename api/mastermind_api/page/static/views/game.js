// A game of the player's: their own, or a round of a challenge (#challenge=ID&round=N).

import { offerToWatch } from "../dialogs/share.js";
import { nullIf, randomKey } from "../lib/api.js";
import { dateOfDaily, todaysDaily } from "../lib/daily.js";
import { actions, button, heading, html, layout, link } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { CLASSIC } from "../lib/rules.js";
import { boardName, challengeState, clockOf, roundTitle, whyShutOut } from "../lib/words.js";
import { countdown } from "../parts/countdown.js";
import { helpPanel } from "../parts/help.js";
import { leaderboardPanel, loadLeaderboard } from "../parts/leaderboard.js";
import { namePrompt } from "../parts/name.js";
import { resultPanel } from "../parts/result.js";
import { Review } from "../parts/review.js";
import { Table } from "../parts/table.js";
import { homeButton, notice } from "./notice.js";

/** @typedef {import("../app.js").Visit} Visit */
/** @typedef {import("../lib/dom.js").Child} Child */

/** @param {GameSummary} game */
export function addressOf({ challenge, round, duel }) {
  if (!challenge) return duel ? `duel=${duel}` : "";
  return `challenge=${challenge}${round === 1 ? "" : `&round=${round}`}`;
}

/** The game that this tab had, or else the player's newest. @type {import("../app.js").View} */
export function showOwnGame(visit) {
  const [{ player }, drawGame, key] = [visit.app, gameDrawer(visit), randomKey()];

  /** @returns {Promise<Game>} */
  async function newest() {
    /** @type {Page<GameSummary>} */
    const { items } = await player.call("GET", "games");
    const own = items.find((game) => !game.challenge && !game.duel);
    return own
      ? player.call("GET", `games/${own.id}`)
      : player.call("POST", "games", { body: CLASSIC, key });
  }

  return async () => {
    /** @type {[Profile, Page<GameSummary>, Game | null]} */
    const [me, open, kept] = await Promise.all([
      player.profile(),
      player.list("games?status=in_progress", 10),
      gameOfTab(visit),
    ]);
    const game = kept?.player_id === me.id ? kept : await newest();
    const daily = open.items.find((one) => dateOfDaily(one.challenge));
    const stillOpen = () =>
      daily && offer(`${roundTitle(daily, null)} is still open. `, addressOf(daily), "Finish it");
    visit.settle("", game.id);
    return () => drawGame(game, me, { offer: streakOffer(me, game) || stillOpen() });
  };
}

/** @type {import("../app.js").View} */
export function showChallenge(visit) {
  const [{ app, address }, drawGame] = [visit, gameDrawer(visit)];
  let id = visit.id("challenge");
  const [{ player }, round] = [app, address.get("round")];

  /** Null if the player may not start the round, and never did. @param {Challenge} challenge @returns {Promise<Game | null>} */
  async function begin({ can_start }) {
    if (visit.signal.aborted) return null;
    if (can_start) return player.call("POST", "games", { body: { challenge: id, round } });
    /** @type {Page<GameSummary>} */
    const { items } = await player.list(`games?challenge=${id}`);
    const begun = items.find((game) => game.round === Number(round ?? 1));
    return begun ? player.call("GET", `games/${begun.id}`) : null;
  }

  return async () => {
    // The profile's reply tells the server's time, which says what day it is.
    if (id === "daily") id = await player.profile().then(todaysDaily);
    const asking = player.call("GET", `challenges/${id}`);
    /** @type {[Profile, Game | null, Challenge | null]} A game outlives its challenge. */
    const [me, kept, challenge] = await Promise.all([
      dateOfDaily(id) ? player.profile() : player.identify(),
      gameOfTab(visit),
      asking.catch(nullIf("challenge-not-found")),
    ]);
    const isKept = kept?.player_id === me.id;
    const isAskedFor = round && !visit.game; // Or the tab's game is gone, or another player's.
    if (!isKept && !isAskedFor && needsAStart(await asking)) return visit.redirect(`contest=${id}`);
    const game = isKept ? kept : await begin(await asking);
    if (!game) {
      const ways = () => [link(`contest=${id}`, "Standings"), homeButton(app)];
      return () => notice("You cannot play this", whyShutOut(challenge), ...ways());
    }
    visit.settle(addressOf(game), game.id);
    const winners = challenge?.rounds === 1 && (await loadLeaderboard(visit, id));
    return () =>
      drawGame(game, me, {
        challenge,
        offer: dateOfDaily(id) && streakOffer(me, game),
        winners: winners || null,
      });
  };
}

/** Opening a link must not start a clock. @param {Challenge} challenge */
const needsAStart = (challenge) => challenge.rounds > 1 || clockOf(challenge);

/** Null if it had none, or that has been deleted. @param {Visit} visit @returns {Promise<Game | null>} */
const gameOfTab = async ({ app, game }) =>
  game && app.player.call("GET", `games/${game}`).catch(nullIf("game-not-found"));

/** @param {string} text @param {string} address @param {string} label */
const offer = (text, address, label) => html("p", { class: "offer" }, text, link(address, label));

/** @param {Profile} me @param {Game} shown */
function streakOffer({ streak_daily: id }, shown) {
  if (!id || id >= todaysDaily() || id === shown.challenge) return null;
  const text = `Daily ${dateOfDaily(id)} can still save your streak. `;
  return offer(text, `challenge=${id}`, "Play it");
}

/** @param {Visit} visit */
function gameDrawer(visit) {
  const [table, review, playAgainKey] = [new Table(visit), new Review(visit), randomKey()];

  /** @param {Game} game @param {Profile} me @param {{challenge?: Challenge | null, offer: Child, winners?: List<Standing> | null}} around */
  return (game, me, { challenge = null, offer, winners }) => {
    const [isOpen, isDaily] = [game.status === "in_progress", dateOfDaily(game.challenge)];
    const hasRounds = challenge ? challenge.rounds > 1 : undefined;
    const title = game.challenge ? roundTitle(game, challenge?.name, hasRounds) : "Your game";
    const state = challenge?.closes_at ? ` · ${challengeState(challenge)}` : "";
    const shutOut = game.challenge && !challenge?.can_guess ? whyShutOut(challenge) : "";
    // A contest lists whoever joins it, and the daily only its winners.
    const isListed = isDaily ? game.status === "won" : challenge && challenge.entry !== "removed";
    const [rank, analysis] = [winners?.you?.rank, review.analysisOf(game)];
    const ending = isOpen
      ? shutOut && shutOutPanel(shutOut, () => table.giveUp(STANDINGS_STAY))
      : resultPanel(visit, game, { me, challenge, rank, analysis, key: playAgainKey });
    const corner = iconButton("eye", "Let others watch", () => offerToWatch(game));
    return layout(
      "play",
      heading(html("bdi", {}, title), boardName(game) + state, countdown(visit, game, true)),
      table.draw(game, { top: offer, corner, ending, shutOut }),
      html(
        "div",
        { class: "stack side" },
        isListed && namePrompt(visit, me),
        !isOpen && review.draw(game),
        challenge && winners && leaderboardPanel(challenge, game, winners),
        actions(hasRounds && link(`contest=${game.challenge}`, "Rounds and standings")),
        isOpen && helpPanel(game, game.challenge ? "There are no hints." : ""),
      ),
    );
  };
}

const STANDINGS_STAY = "You will see the code. The standings will not change.";

/** @param {string} why @param {() => unknown} giveUp */
const shutOutPanel = (why, giveUp) =>
  html(
    "section",
    { id: "shut-out", class: "panel" },
    html("p", { role: "alert" }, why),
    actions(button("Give up", giveUp)),
  );
