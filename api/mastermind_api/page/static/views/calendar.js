// The player's dailies of one month: #calendar, or #calendar=DATE.

import { dailyOf, FIRST_DATE, pointsOf, today } from "../lib/daily.js";
import { button, heading, html, layout, quiet, stack } from "../lib/dom.js";
import { t } from "../lib/language.js";
import {
  dateName,
  datesIn,
  dateWithin,
  periodOf,
  weekdayLetter,
  weekdayOf,
} from "../lib/periods.js";
import { progress } from "../lib/words.js";
import { stepper } from "../parts/stepper.js";

/** @type {import("../app.js").View} */
export function showCalendar(visit) {
  let chosen = visit.address.get("calendar");
  /** @param {string} date */
  function show(date) {
    chosen = date;
    visit.settle(`calendar=${date}`);
    return visit.refresh();
  }

  return async () => {
    const me = await visit.app.player.profile();
    const month = periodOf("month", dateWithin(chosen, FIRST_DATE, today()) ?? today());
    const query = `from_date=${month.first}&to_date=${month.last}`;
    /** @type {DailyList} */
    const { items } = await visit.app.player.call("GET", `players/me/dailies?${query}`);
    const points = items.reduce((sum, game) => sum + (game.in_time ? pointsOf(game) : 0), 0);
    const letters = datesIn(periodOf("week", month.first)).map(weekdayLetter);
    const cell = (/** @type {string} */ date) =>
      day(
        visit,
        date,
        items.find((game) => game.date === date),
      );
    return () =>
      layout(
        "narrow",
        stack(
          heading(t("calendar.yourDailies"), t("calendar.streak", { count: me.daily_streak })),
          html(
            "section",
            { class: "panel", id: "calendar", "aria-labelledby": "period" },
            stepper(month, show),
            html(
              "div",
              { class: "month", "--start": weekdayOf(month.first) + 1 },
              ...letters.map((letter) => html("span", { "aria-hidden": true }, letter)),
              ...datesIn(month).map(cell),
            ),
            html("p", {}, t("calendar.points", { count: points })),
            quiet(t("calendar.dayShowsAttempts")),
          ),
        ),
      );
  };
}

/** @param {import("../app.js").Visit} visit @param {string} date @param {Daily | undefined} game */
function day({ app }, date, game) {
  const [mark, state] = looks(game);
  const label = `${dateName(date)}: ${game && !game.in_time ? t("daily.late", { state }) : state}`;
  const content = html("span", {}, html("small", {}, Number(date.slice(8))), html("b", {}, mark));
  return button(content, () => app.go(`challenge=${dailyOf(date)}`, game?.game_id), {
    class: game?.status,
    "data-key": date,
    "data-late": game && !game.in_time,
    "aria-current": date === today() && "date",
    "aria-label": label,
    title: label,
    disabled: date > today() && !game,
  });
}

/** A mark for the eye, and words for a screen reader. @param {Daily | undefined} game */
function looks(game) {
  if (!game) return ["", t("calendar.notPlayed")];
  if (game.status === "in_progress") return ["…", t("round.open")];
  return game.status === "won" ? [game.attempts, progress(game)] : ["✕", t("common.notSolved")];
}
