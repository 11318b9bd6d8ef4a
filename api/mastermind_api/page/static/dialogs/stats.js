// The player's statistics.

import { figures, html, stack } from "../lib/dom.js";
import { decimal, numeral, t } from "../lib/language.js";
import { presetOf } from "../lib/rules.js";
import { boardName, resultOf } from "../lib/words.js";
import { openScreen } from "./dialog.js";

const ALWAYS_SHOWN = 12; // Beyond this many attempts, a bar of no wins is left out.

/** @param {import("../app.js").App} app */
export function showStats(app) {
  openScreen(app, t("stats.yourStatistics"), () => async () => {
    const me = await app.player.profile();
    return () =>
      stack(
        figures({
          [t("stats.streak")]: me.daily_streak,
          [t("stats.bestStreak")]: me.best_daily_streak,
        }),
        ...me.stats.map(board),
        me.stats.length === 0 && html("p", {}, t("stats.finishGameSee")),
      );
  });
}

/** @param {BoardStats} stats */
function board(stats) {
  const average = stats.average_attempts === null ? "–" : decimal(stats.average_attempts, 2);
  const tiles = figures({
    [t("column.played")]: stats.played,
    [t("column.won")]: stats.won,
    [t("stats.winRate")]: numeral(stats.won / stats.played, { style: "percent" }),
    [t("stats.hinted")]: stats.hinted,
    [t("stats.averageWithoutHints")]: average,
  });
  const chart = stats.average_attempts !== null && histogram(stats.distribution);
  return html(
    "section",
    { class: "stack" },
    html("h3", {}, presetOf(stats)?.name ?? boardName(stats)),
    tiles,
    chart,
  );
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
    const spoken = html("span", { class: "unseen" }, resultOf({ won: wins, attempts }));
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
  const caption = html("figcaption", {}, t("stats.winsWithoutHints"));
  return html("figure", {}, caption, html("ol", { class: "histogram" }, ...bars));
}
