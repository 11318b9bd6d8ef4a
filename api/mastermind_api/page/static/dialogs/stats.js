// The player's statistics.

import { figures, fill, html } from "../lib/dom.js";
import { boardName, count } from "../lib/words.js";
import { accountControls } from "./account.js";
import { openDialog } from "./dialog.js";

const ALWAYS_SHOWN = 12; // Beyond this many attempts, a bar of no wins is left out.

/** @param {import("../app.js").App} app */
export function showStats(app) {
  const body = html("div", { class: "stack" }, "Loading…");
  openDialog("Your statistics", [body]);

  async function load() {
    /** @type {Profile} */
    const me = await app.player.call("GET", "players/me");
    const boards = me.stats.length
      ? me.stats.map(board)
      : [html("p", {}, "Finish a game to see it here.")];
    const streak = html("p", {}, `Daily streak: ${count(me.daily_streak, "day")}`);
    fill(body, streak, ...boards, ...accountControls(app, me));
  }

  return app.attempt(load, (text) => fill(body, text));
}

/** @param {BoardStats} stats */
function board(stats) {
  const average = stats.average_attempts?.toFixed(2) ?? "–";
  const tiles = figures({
    Played: stats.played,
    Won: stats.won,
    Hinted: stats.hinted,
    Average: average,
  });
  const chart = stats.average_attempts !== null && histogram(stats.distribution);
  return html("section", { class: "stack" }, html("h3", {}, boardName(stats)), tiles, chart);
}

/** @param {Record<string, number>} distribution */
function histogram(distribution) {
  const longest = Math.max(...Object.keys(distribution).map(Number));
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
