// The player's games, duels and challenges, to resume or review: #games.

import { actions, button, fill, heading, html, layout, panel, stack } from "../lib/dom.js";
import { presetOf } from "../lib/rules.js";
import {
  boardName,
  challengeState,
  count,
  duelOutcome,
  duration,
  moment,
  nameOf,
  progress,
  roundTitle,
  wasOutplayed,
} from "../lib/words.js";
import { secondsUntil } from "../parts/countdown.js";
import { addressOf } from "./game.js";

const ROWS = 10;
const LISTS = [
  "games?status=in_progress",
  "duels?",
  "challenges?entered=true",
  "challenges?",
  "games?",
];

/** @typedef {{title: string, state: string, detail: string, address: string, game?: string, deadline?: string | null}} Item */

/** @type {import("../app.js").View} */
export const showLibrary = (visit) => async () => {
  const me = await visit.app.player.identify();
  const [open, duels, entered, hosted, all] = await Promise.all(
    LISTS.map((path) => visit.list(path, ROWS)),
  );

  /** @template Row @param {string} title @param {List<Row>} list @param {(row: Row) => Item} describe */
  function shelf(title, { items, more }, describe) {
    const rows = items.map(describe).map((item) => row(visit, item));
    const list = rows.length ? html("ul", { class: "shelf" }, ...rows) : html("p", {}, "None.");
    return panel(title, {}, list, actions(more()));
  }

  /** @param {string} title @param {List<GameSummary> & GamePage} list */
  const games = (title, list) =>
    shelf(title, list, (game) => ofGame(game, list.challenge_names, duels.items, me));

  return () =>
    layout(
      "even",
      heading("My games"),
      stack(
        games("Open games", open),
        shelf("Duels", duels, (/** @type {Duel} */ duel) => ofDuel(duel, me)),
        shelf("Challenges that you entered", entered, ofChallenge),
        shelf("Challenges that you host", hosted, ofChallenge),
      ),
      stack(games("All games", all)),
    );
};

/** @param {import("../app.js").Visit} visit @param {Item} item */
function row(visit, { title, state, detail, address, game, deadline }) {
  if (deadline) visit.tick();
  const parts = [
    html("bdi", {}, title),
    " ",
    html("span", {}, state, deadline && `, ${duration(secondsUntil(deadline))} left`),
    " ",
    html("small", {}, detail),
  ];
  const opener = button("", () => visit.app.go(address, game));
  return html("li", { "data-key": game ?? address }, fill(opener, ...parts));
}

/** @param {Duel | undefined} duel @param {Profile} me */
function duelTitle(duel, me) {
  const other = duel?.players.find((player) => player.player_id !== me.id);
  return other ? `Duel with ${nameOf(other)}` : duel ? "An invitation" : "Duel";
}

/** @param {GameSummary} game @param {Record<string, string>} challengeNames @param {Duel[]} duels @param {Profile} me @returns {Item} */
function ofGame(game, challengeNames, duels, me) {
  let title = `${presetOf(game)?.name ?? "Custom"} game`;
  if (game.challenge) title = roundTitle(game, challengeNames[game.challenge]);
  const duel = duels.find(({ id }) => id === game.duel);
  if (game.duel) title = duelTitle(duel, me);
  const you = duel?.players.find((player) => player.player_id === me.id);
  const isBeaten = duel && you && game.timed_out && wasOutplayed(duel, you);
  return {
    title,
    state: isBeaten ? "Lost" : progress(game),
    detail: `${boardName(game)} · ${moment(game.created_at)}`,
    address: addressOf(game),
    game: game.id,
    deadline: game.deadline,
  };
}

/** @param {Duel} duel @param {Profile} me @returns {Item} */
const ofDuel = (duel, me) => ({
  title: duelTitle(duel, me),
  state: duelOutcome(duel, me.id),
  detail: `${boardName(duel)} · ${moment(duel.created_at)}`,
  address: `duel=${duel.id}`,
  deadline:
    duel.status === "in_progress"
      ? duel.players.find((player) => player.player_id === me.id)?.game?.deadline
      : null,
});

/** @param {Challenge} challenge @returns {Item} */
const ofChallenge = (challenge) => ({
  title: challenge.name ?? "Challenge",
  state: challengeState(challenge),
  detail: `${boardName(challenge)} · ${count(challenge.rounds, "round")}`,
  address: `contest=${challenge.id}`,
});
