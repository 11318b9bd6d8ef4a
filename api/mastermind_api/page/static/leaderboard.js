// A challenge's winners.

import { callAsPlayer } from "./api.js";
import { byId, html, table } from "./dom.js";
import { offerChallenge } from "./share.js";

const PAGE = 10;

let challenge = null;
let shown = { items: [], next: null };
let latestRequest = 0;

export function showLeaderboard(id) {
  if (id !== challenge) byId("standings").replaceChildren();
  challenge = id;
  byId("leaderboard").hidden = false;
  refreshLeaderboard();
}

export function refreshLeaderboard() {
  if (!byId("leaderboard").hidden) load([], "");
}

async function load(earlier, cursor) {
  const request = ++latestRequest;
  try {
    const page = await callAsPlayer(
      "GET",
      `challenges/${challenge}/leaderboard?limit=${PAGE}&cursor=${cursor}`,
    );
    if (request !== latestRequest) return;
    shown = { ...page, items: [...earlier, ...page.items] };
    byId("standings").replaceChildren(standings(shown));
    byId("more-standings").hidden = shown.next === null;
  } catch (failure) {
    byId("standings").replaceChildren(failure.message);
  }
}

function standings({ items, you }) {
  if (items.length === 0) return "Nobody has solved it yet.";
  const isYou = (row) => row.player_id === you?.player_id;
  const rows = (you && !items.some(isYou) ? [...items, you] : items).map((row) => [
    row.rank,
    isYou(row) ? html("bdi", { class: "you" }, `${row.name} (you)`) : html("bdi", {}, row.name),
    row.attempts,
    `${Math.floor(row.seconds / 60)}:${String(Math.floor(row.seconds % 60)).padStart(2, "0")}`,
  ]);
  return table(["Rank", "Player", "Attempts", "Time"], rows);
}

byId("refresh-standings").addEventListener("click", refreshLeaderboard);
byId("more-standings").addEventListener("click", () => load(shown.items, shown.next));
byId("challenge-link").addEventListener("click", () => offerChallenge(challenge));
