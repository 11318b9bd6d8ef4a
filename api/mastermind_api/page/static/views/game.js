// A game of the player's: their own, or a round of a challenge (#challenge=ID&round=N).

import { offerToWatch } from "../dialogs/share.js";
import { nullIf, randomKey } from "../lib/api.js";
import { dateOfDaily, todaysDaily } from "../lib/daily.js";
import { actions, button, heading, html, layout, link, quiet } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { t } from "../lib/language.js";
import { whyShutOut } from "../lib/refusals.js";
import { addressOf, CLASSIC, CLASSIC_IN_FULL, nextRound } from "../lib/rules.js";
import {
  boardName,
  challengeName,
  challengeState,
  clockOf,
  roundTitle,
  sentences,
} from "../lib/words.js";
import { countdown } from "../parts/countdown.js";
import { loadFriends } from "../parts/friends.js";
import { helpPanel } from "../parts/help.js";
import { loadLeaderboard } from "../parts/leaderboard.js";
import { namePrompt } from "../parts/name.js";
import { dailyOffers, duelOffers, firstOffer, streakOffer } from "../parts/offers.js";
import { placeIn } from "../parts/place.js";
import { resultPanel } from "../parts/result.js";
import { Review } from "../parts/review.js";
import { Table } from "../parts/table.js";
import { homeButton, notice } from "./notice.js";

const ROWS_FOR_A_TIE = 10;

/** @typedef {import("../app.js").Visit} Visit */
/** @typedef {import("../lib/dom.js").Child} Child */

/** What the home page shows until the first move, so that a mere visit makes no player and no game. */
const UNMADE = /** @type {Game} */ (
  /** @type {unknown} */ ({
    ...CLASSIC_IN_FULL,
    id: "",
    status: "in_progress",
    can_hint: true,
    attempts: 0,
    guesses: [],
  })
);

/** The game that this tab had, or else the player's newest. @type {import("../app.js").View} */
export function showOwnGame(visit) {
  const [{ player }, key] = [visit.app, randomKey()];
  const drawGame = gameDrawer(visit, async () => {
    const game = await player.call("POST", "games", { body: CLASSIC, key });
    visit.settle("", game.id);
    return game;
  });

  /** @returns {Promise<Game>} */
  async function newest() {
    /** @type {Page<GameSummary>} */
    const { items } = await player.call("GET", "games");
    const own = items.find((game) => !game.challenge && !game.duel);
    return own ? player.call("GET", `games/${own.id}`) : UNMADE;
  }

  return async () => {
    if (!player.token) {
      visit.settle("", visit.game ?? UNMADE.id);
      return () => drawGame(UNMADE, null, { offer: null });
    }
    /** @type {[Profile, Page<GameSummary>, Game | null]} */
    const [me, open, kept] = await Promise.all([
      player.profile(),
      player.list("games?status=in_progress", 10),
      gameOfTab(visit),
    ]);
    const game =
      kept?.player_id === me.id ? kept : visit.game === UNMADE.id ? UNMADE : await newest();
    /** @type {Duel[]} */
    const duels = open.items.some((one) => one.duel) ? (await player.list("duels?", 10)).items : [];
    if (game.id || !visit.game) visit.settle("", game.id);
    return () =>
      drawGame(game, me, {
        offer: firstOffer(visit, [
          ...duelOffers(duels, me),
          streakOffer(me, game),
          ...dailyOffers(open.items),
        ]),
      });
  };
}

/** @type {import("../app.js").View} */
export function showChallenge(visit) {
  const [{ app, address }, drawGame] = [visit, gameDrawer(visit)];
  let [id, wasOpen] = [visit.id("challenge"), false];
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
    if (!isKept && needsAStart(await asking, !!isAskedFor)) return visit.redirect(`contest=${id}`);
    const game = isKept ? kept : await begin(await asking);
    if (!game) {
      const ways = () => [link(`contest=${id}`, t("common.standings")), homeButton(app)];
      return () => notice(t("game.youCannotPlay"), whyShutOut(challenge), ...ways());
    }
    visit.settle(addressOf(game), game.id);
    // The news has the player's newest contests anyway, without their standings.
    const isInTheNews = app.news.current?.news.contests.some((one) => one.id === id) ?? true;
    if (!visit.signal.aborted && (challenge?.rounds === 1 || !isInTheNews))
      app.news.follow("challenge", id);
    const ranks = challenge?.rounds === 1 ? await loadLeaderboard(visit, challenge, game) : null;
    const date = dateOfDaily(id);
    const friends = date ? await loadFriends(visit, game, date) : null;
    const isBetweenRounds = challenge && !ranks && game.status !== "in_progress";
    const next =
      isBetweenRounds && nextRound(challenge, (await player.list(`games?challenge=${id}`)).items);
    // A whole class hears of the closing at once. Each tab's next poll comes at a moment of its own.
    const isOver = challenge?.closed && !wasOpen;
    wasOpen = !challenge?.closed;
    const place =
      isOver && placeIn(await player.list(`challenges/${id}/standings?`, ROWS_FOR_A_TIE));
    return () =>
      drawGame(game, me, {
        challenge,
        offer: place
          ? placeOffer(id, place)
          : date && (friends?.warning() || firstOffer(visit, [streakOffer(me, game)])),
        ranks,
        friends,
        next: next || null,
      });
  };
}

/** Opening a link must not enter anybody, nor start a clock. @param {Challenge} challenge @param {boolean} isAskedFor */
function needsAStart(challenge, isAskedFor) {
  const { id, waiting, entry, can_enter, rounds, can_manage } = challenge;
  if (waiting || (can_enter && !entry && !dateOfDaily(id))) return true;
  return !isAskedFor && !!(rounds > 1 || clockOf(challenge) || can_manage);
}

/** Null if it had none, or that has been deleted. @param {Visit} visit @returns {Promise<Game | null>} */
const gameOfTab = async ({ app, game }) =>
  game ? app.player.call("GET", `games/${game}`).catch(nullIf("game-not-found")) : null;

/** @param {string} id @param {string[]} place */
const placeOffer = (id, [headline]) =>
  html(
    "p",
    { id: "place", class: "offer" },
    html("b", {}, headline),
    " ",
    link(`contest=${id}`, t("common.results")),
  );

/**
 * @typedef {object} Around
 * @property {Child} offer
 * @property {Challenge | null} [challenge]
 * @property {Awaited<ReturnType<typeof loadLeaderboard>> | null} [ranks]
 * @property {Awaited<ReturnType<typeof loadFriends>> | null} [friends]
 * @property {number | null} [next] The round to play after this one.
 */

/** @param {Visit} visit @param {() => Promise<Game>} [makeGame] */
function gameDrawer(visit, makeGame) {
  const [table, review, playAgainKey] = [
    new Table(visit, makeGame),
    new Review(visit),
    randomKey(),
  ];

  /** @param {Game} game @param {Profile | null} me Null before the first move. @param {Around} around */
  return (game, me, { challenge = null, offer, ranks, friends, next }) => {
    const [isOpen, isDaily] = [game.status === "in_progress", dateOfDaily(game.challenge)];
    const hasRounds = challenge ? challenge.rounds > 1 : undefined;
    const name = challenge && me ? challengeName(challenge, me.id) : undefined;
    const title = game.challenge ? roundTitle(game, name, hasRounds) : t("game.yourGame");
    const clock = countdown(visit, game, challenge, true);
    const state = challenge?.closes_at && !clock ? ` · ${challengeState(challenge)}` : "";
    const shutOut = game.challenge && !challenge?.can_guess ? whyShutOut(challenge) : "";
    const isListed = isDaily && game.status === "won"; // A contest has asked for a name already.
    const [rank, analysis] = [ranks?.rank, review.analysisOf(game)];
    const ending = isOpen
      ? shutOut && shutOutPanel(game, challenge, () => table.giveUp())
      : me &&
        resultPanel(visit, game, {
          me,
          challenge,
          rank,
          analysis,
          next,
          points: friends?.line(),
          key: playAgainKey,
        });
    const corner = iconButton("eye", t("common.letOthersWatch"), () =>
      table.attempt(async () => offerToWatch(await table.existing())),
    );
    return layout(
      "play",
      heading(title, boardName(game) + state, clock),
      table.draw(game, {
        top:
          (isListed && me && namePrompt(visit, me)) ||
          offer ||
          (!isOpen && shutOut && html("p", { class: "offer" }, shutOut)),
        corner,
        ending,
        shutOut,
      }),
      html(
        "div",
        { class: "stack side" },
        friends?.draw(),
        !isOpen && review.draw(game),
        ranks?.draw(),
        actions(hasRounds && link(`contest=${game.challenge}`, t("game.roundsAndStandings"))),
        isOpen && helpPanel(game, game.challenge ? t("game.thereNoHints") : ""),
      ),
    );
  };
}

/** Only a deleted challenge cannot come back, so only there is giving up offered. @param {Game} game @param {Challenge | null} challenge @param {() => unknown} giveUp */
function shutOutPanel(game, challenge, giveUp) {
  const wayBack =
    challenge?.entry === "removed" ? t("game.keptUntilBack") : t("game.keptUntilReopened");
  return html(
    "section",
    { id: "shut-out", class: "panel" },
    html("p", { role: "alert" }, whyShutOut(challenge)),
    challenge && quiet(sentences(wayBack, game.deadline && t("game.clockStillRunning"))),
    actions(
      challenge
        ? link(`contest=${challenge.id}`, t("common.seeTheStandings"), { class: "primary" })
        : button(t("common.giveUp"), giveUp),
    ),
  );
}
