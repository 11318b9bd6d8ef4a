// The player's games, duels and challenges, to resume or review: #games.

import { actions, button, fill, heading, html, layout, panel, stack } from "../lib/dom.js";
import { presetOf } from "../lib/rules.js";
import {
  boardName,
  challengeState,
  count,
  duelOutcome,
  moment,
  nameOf,
  progress,
  roundTitle,
} from "../lib/words.js";
import { addressOf } from "./game.js";

const ROWS = 10;
const LISTS = ["games?status=in_progress", "duels?", "challenges?", "games?"];

/** @typedef {{title: string, state: string, detail: string, address: string, game?: string}} Item */

/** @type {import("../app.js").View} */
export const showLibrary = (visit) => async () => {
  const me = await visit.app.player.identify();
  const [open, duels, hosted, all] = await Promise.all(LISTS.map((path) => visit.list(path, ROWS)));

  /** @template Row @param {string} title @param {List<Row>} list @param {(row: Row) => Item} describe */
  function shelf(title, { items, more }, describe) {
    const rows = items.map(describe).map((item) => row(visit.app, item));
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
        shelf("Challenges that you host", hosted, ofChallenge),
      ),
      stack(games("All games", all)),
    );
};

/** @param {import("../app.js").App} app @param {Item} item */
function row(app, { title, state, detail, address, game }) {
  const parts = [
    html("bdi", {}, title),
    " ",
    html("span", {}, state),
    " ",
    html("small", {}, detail),
  ];
  const opener = button("", () => app.go(address, game));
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
  if (game.duel)
    title = duelTitle(
      duels.find(({ id }) => id === game.duel),
      me,
    );
  const detail = `${boardName(game)} · ${moment(game.created_at)}`;
  return { title, state: progress(game), detail, address: addressOf(game), game: game.id };
}

/** @param {Duel} duel @param {Profile} me @returns {Item} */
const ofDuel = (duel, me) => ({
  title: duelTitle(duel, me),
  state: duelOutcome(duel, me.id),
  detail: `${boardName(duel)} · ${moment(duel.created_at)}`,
  address: `duel=${duel.id}`,
});

/** @param {Challenge} challenge @returns {Item} */
const ofChallenge = (challenge) => ({
  title: challenge.name ?? "Challenge",
  state: challengeState(challenge),
  detail: `${boardName(challenge)} · ${count(challenge.rounds, "round")}`,
  address: `contest=${challenge.id}`,
});
