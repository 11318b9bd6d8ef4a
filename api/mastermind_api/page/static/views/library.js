// The player's games, duels and challenges, to resume or review: #games.

import { actions, button, fill, heading, html, layout, link, panel, stack } from "../lib/dom.js";
import { isolated } from "../lib/isolates.js";
import { t } from "../lib/language.js";
import { addressOf } from "../lib/rules.js";
import {
  boardName,
  challengeName,
  challengeState,
  duelOutcome,
  duration,
  kindOf,
  moment,
  nameOf,
  progress,
  roundsOf,
  roundTitle,
  wasOutplayed,
} from "../lib/words.js";
import { smallBoard } from "../parts/board.js";
import { secondsUntil } from "../parts/countdown.js";

const [ROWS, ROWS_PICTURED] = [10, 4];
const LISTS = [
  "games?status=in_progress",
  "duels?",
  "challenges?entered=true",
  "challenges?",
  "games?",
];

/** @typedef {{title: string, state: string, detail: string, address: string, game?: string, deadline?: string | null, picture?: HTMLElement}} Item */

/** @type {import("../app.js").View} */
export function showLibrary(visit) {
  /** @type {Map<string, Promise<Game | null>>} By a game's id and attempts, so each is read once. */
  const known = new Map();
  return () => load(visit, known);
}

/** @param {import("../app.js").Visit} visit @param {Map<string, Promise<Game | null>>} known */
async function load(visit, known) {
  const me = await visit.app.player.identify();
  const [open, duels, entered, hosted, all] = await Promise.all(
    LISTS.map((path) => visit.list(path, ROWS)),
  );
  /** A list has no guesses. A game that cannot be read only goes without its picture. @param {GameSummary} game */
  function whole({ id, attempts }) {
    const key = `${id} ${attempts}`;
    if (!known.has(key))
      known.set(
        key,
        visit.app.player.call("GET", `games/${id}`).catch(() => null),
      );
    return known.get(key);
  }
  const begun = [...open.items, ...all.items].filter((game) => game.attempts > 0);
  const played = await Promise.all(begun.map(whole));

  /** @param {GameSummary} listed */
  function pictureOf({ id }) {
    const game = played.find((one) => one?.id === id);
    const rows = game && smallBoard(game.guesses.slice(-ROWS_PICTURED), game);
    return html("span", { class: "picture", "aria-hidden": true }, rows);
  }

  /** @template Row @param {string} title @param {List<Row>} list @param {(row: Row) => Item} describe */
  function shelf(title, { items, more }, describe) {
    const rows = items.map(describe).map((item) => row(visit, item));
    if (rows.length === 0) return null;
    return panel(title, {}, html("ul", { class: "shelf" }, ...rows), actions(more()));
  }

  /** @param {string} title @param {List<GameSummary> & GamePage} list */
  const games = (title, list) =>
    shelf(title, list, (game) => ({
      ...ofGame(game, list.challenge_names, duels.items, me),
      picture: pictureOf(game),
    }));

  return () =>
    layout(
      "even",
      heading(t("menu.myGames")),
      stack(
        games(t("library.openGames"), open),
        shelf(t("library.duels"), duels, (/** @type {Duel} */ duel) => ofDuel(duel, me)),
        shelf(t("library.challengesYouEntered"), entered, (/** @type {Challenge} */ one) =>
          ofChallenge(one, me),
        ),
        shelf(t("library.challengesYouHost"), hosted, (/** @type {Challenge} */ one) =>
          ofChallenge(one, me),
        ),
      ),
      stack(games(t("library.allGames"), all) ?? nothingYet()),
    );
}

const nothingYet = () =>
  panel(
    t("library.allGames"),
    {},
    html("p", {}, t("library.none")),
    actions(link("", t("common.play"))),
  );

/** @param {import("../app.js").Visit} visit @param {Item} item */
function row(visit, { title, state, detail, address, game, deadline, picture }) {
  if (deadline) visit.tick();
  const parts = [
    html("b", {}, title),
    " ",
    html(
      "span",
      {},
      deadline ? t("library.timeLeft", { state, time: duration(secondsUntil(deadline)) }) : state,
    ),
    " ",
    html("small", {}, detail),
  ];
  const opener = button("", () => visit.app.go(address, game));
  return html(
    "li",
    { "data-key": game ?? address },
    fill(opener, html("span", { class: "about" }, ...parts), picture),
  );
}

/** @param {Duel | undefined} duel @param {Profile} me */
function duelTitle(duel, me) {
  const other = duel?.players.find((player) => player.player_id !== me.id);
  return other
    ? t("library.duelWith", { name: nameOf(other) })
    : duel
      ? t("library.anInvitation")
      : t("menu.duel");
}

/** @param {GameSummary} game @param {Record<string, string>} challengeNames @param {Duel[]} duels @param {Profile} me @returns {Item} */
function ofGame(game, challengeNames, duels, me) {
  let title = kindOf(game);
  if (game.challenge)
    title = roundTitle(
      game,
      challengeNames[game.challenge] && isolated(challengeNames[game.challenge]),
    );
  const duel = duels.find(({ id }) => id === game.duel);
  if (game.duel) title = duelTitle(duel, me);
  const you = duel?.players.find((player) => player.player_id === me.id);
  const isBeaten = duel && you && game.timed_out && wasOutplayed(duel, you);
  return {
    title,
    state: isBeaten ? t("progress.lost") : progress(game),
    detail: `${game.duel || game.challenge ? kindOf(game) : boardName(game)} · ${moment(game.created_at)}`,
    address: addressOf(game),
    game: game.id,
    deadline: game.deadline,
  };
}

/** @param {Duel} duel @param {Profile} me @returns {Item} */
const ofDuel = (duel, me) => ({
  title: duelTitle(duel, me),
  state: duelOutcome(duel, me.id),
  detail: `${kindOf(duel)} · ${moment(duel.created_at)}`,
  address: `duel=${duel.id}`,
  deadline:
    duel.status === "in_progress"
      ? duel.players.find((player) => player.player_id === me.id)?.game?.deadline
      : null,
});

/** @param {Challenge} challenge @param {Profile} me @returns {Item} */
const ofChallenge = (challenge, me) => ({
  title: challengeName(challenge, me.id),
  state: challengeState(challenge),
  detail: `${kindOf(challenge)} · ${roundsOf(challenge.rounds)}`,
  address: `contest=${challenge.id}`,
});
