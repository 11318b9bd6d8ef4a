// The player's statistics.

import { figures, html, stack } from "../lib/dom.js";
import { boardName, count } from "../lib/words.js";
import { openScreen } from "./dialog.js";

const ALWAYS_SHOWN = 12; // Beyond this many attempts, a bar of no wins is left out.

/** @param {import("../app.js").App} app */
export function showStats(app) {
  openScreen(app, "Your statistics", () => async () => {
    const me = await app.player.profile();
    return () =>
      stack(
        figures({ "Daily streak": me.daily_streak, "Best streak": me.best_daily_streak }),
        ...me.stats.map(board),
        me.stats.length === 0 && html("p", {}, "Finish a game to see it here."),
      );
  });
}

/** @param {BoardStats} stats */
function board(stats) {
  const average = stats.average_attempts?.toFixed(2) ?? "–";
  const tiles = figures({
    Played: stats.played,
    Won: stats.won,
    "Win rate": `${Math.round((100 * stats.won) / stats.played)}%`,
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
