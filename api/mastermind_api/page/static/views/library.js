// The player's games, duels and challenges, to resume or review: #games.

import { button, fill, heading, html, panel, statusLine } from "../lib/dom.js";
import {
  boardName,
  count,
  duelOutcome,
  gameTitle,
  moment,
  nameOf,
  progress,
} from "../lib/words.js";
import { addressOf } from "./game.js";

const PAGE = 10;

/** @typedef {import("../app.js").App} App */
/** @typedef {{title: string, state: string, detail: string, address: string, game?: string}} Entry */

/** @type {import("../app.js").View} */
export async function showLibrary(visit) {
  const { app } = visit;
  const me = await app.player.identify();
  const [open, duels, hosted, all] = await Promise.all([
    shelf(app, "Open games", "games?status=in_progress&", ofGame),
    shelf(app, "Duels", "duels?", (duel) => ofDuel(duel, me)),
    shelf(app, "Challenges that you host", "challenges?", ofChallenge),
    shelf(app, "All games", "games?", ofGame),
  ]);
  const column = (/** @type {Node[]} */ ...parts) => html("div", { class: "stack" }, ...parts);
  visit.mount("even", heading("My games"), column(open, duels, hosted), column(all));
}

/** @template Item @param {App} app @param {string} title @param {string} query @param {(item: Item) => Entry} describe */
async function shelf(app, title, query, describe) {
  const [list, more, status] = [
    html("ul", { class: "shelf" }),
    html("div", { class: "actions" }),
    statusLine(),
  ];

  async function load(cursor = "") {
    /** @type {Page<Item>} */
    const { items, next } = await app.player.call("GET", `${query}limit=${PAGE}&cursor=${cursor}`);
    list.append(...items.map((item) => html("li", {}, opener(app, describe(item)))));
    fill(more, next && button("More", () => app.attempt(() => load(next), status.warn)));
    status.say(list.hasChildNodes() ? "" : "None.");
  }

  await load();
  return panel(title, {}, list, status.node, more);
}

/** @param {App} app @param {Entry} entry */
function opener(app, { title, state, detail, address, game }) {
  const parts = [
    html("bdi", {}, title),
    " ",
    html("span", {}, state),
    " ",
    html("small", {}, detail),
  ];
  return fill(
    button("", () => app.go(address, game)),
    ...parts,
  );
}

/** @param {GameSummary} game @returns {Entry} */
const ofGame = (game) => ({
  title: gameTitle(game),
  state: progress(game),
  detail: `${boardName(game)} · ${moment(game.created_at)}`,
  address: addressOf(game),
  game: game.id,
});

/** @param {Duel} duel @param {Profile} me @returns {Entry} */
function ofDuel(duel, me) {
  const other = duel.players.find((player) => player.player_id !== me.id);
  return {
    title: other ? `With ${nameOf(other)}` : "An invitation",
    state: duelOutcome(duel, me.id),
    detail: `${boardName(duel)} · ${moment(duel.created_at)}`,
    address: `duel=${duel.id}`,
  };
}

/** @param {Challenge} challenge @returns {Entry} */
const ofChallenge = (challenge) => ({
  title: challenge.name ?? "Challenge",
  state: challenge.closed ? "Closed" : "Open",
  detail: `${boardName(challenge)} · ${count(challenge.rounds, "round")}`,
  address: `contest=${challenge.id}`,
});
