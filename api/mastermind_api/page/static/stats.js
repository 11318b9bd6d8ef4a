// The player's statistics and name.

import { callAsPlayer } from "./api.js";
import { boardName } from "./board.js";
import { byId, count, figures, html, say } from "./dom.js";
import { refreshLeaderboard } from "./leaderboard.js";

const ALWAYS_SHOWN = 12; // Beyond this many attempts, a bar of no wins is left out.

const nameField = byId("name-form").elements.namedItem("name");

async function showStats() {
  try {
    const { name, daily_streak, stats } = await callAsPlayer("GET", "players/me");
    const boards = stats.length
      ? stats.map(board)
      : [html("p", {}, "Finish a game to see it here.")];
    byId("stats-body").replaceChildren(
      html("p", {}, `Daily streak: ${count(daily_streak, "day")}`),
      ...boards,
    );
    nameField.value = name;
    byId("name-status").textContent = "";
    byId("stats").showModal();
  } catch (failure) {
    say(failure.message, { error: true });
  }
}

function board(stats) {
  const average = stats.average_attempts?.toFixed(2) ?? "–";
  const tiles = figures({
    Played: stats.played,
    Won: stats.won,
    Hinted: stats.hinted,
    Average: average,
  });
  const chart = stats.average_attempts === null ? "" : histogram(stats.distribution);
  return html("section", {}, html("h3", {}, boardName(stats)), tiles, chart);
}

function histogram(distribution) {
  const longest = Math.max(...Object.keys(distribution));
  const tallest = Math.max(...Object.values(distribution));
  const bars = [];
  for (let attempts = 1; attempts <= longest; attempts++) {
    const wins = distribution[attempts] ?? 0;
    if (!wins && attempts > ALWAYS_SHOWN) continue;
    const bar = {
      class: wins ? "bar" : "bar empty",
      "--share": wins / tallest,
      "aria-hidden": true,
    };
    const spoken = html(
      "span",
      { class: "unseen" },
      `${count(wins, "win")} in ${count(attempts, "attempt")}`,
    );
    bars.push(
      html(
        "li",
        {},
        html("span", { "aria-hidden": true }, attempts),
        html("span", bar, wins),
        spoken,
      ),
    );
  }
  const caption = html("figcaption", {}, "Wins without hints, by attempts");
  return html("figure", {}, caption, html("ol", { class: "histogram" }, ...bars));
}

async function rename(event) {
  event.preventDefault();
  try {
    const { name } = await callAsPlayer("PATCH", "players/me", { body: { name: nameField.value } });
    byId("name-status").textContent = `You are now ${name}.`;
    refreshLeaderboard();
  } catch (failure) {
    byId("name-status").textContent = failure.message;
  }
}

byId("show-stats").addEventListener("click", showStats);
byId("name-form").addEventListener("submit", rename);
