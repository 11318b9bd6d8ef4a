// A group's table, and the way in: #group=ID, perhaps with &period=UNIT&date=DATE.

import { showBoards } from "../dialogs/boards.js";
import { FIRST_DATE, today } from "../lib/daily.js";
import { actions, button, heading, html, layout, link } from "../lib/dom.js";
import { isolated } from "../lib/isolates.js";
import { t } from "../lib/language.js";
import { dateWithin, periodOf } from "../lib/periods.js";
import { download } from "../lib/spreadsheet.js";
import { membersOf } from "../lib/words.js";
import { joinForm, memberPanel, offerGroup, ownerPanel, remover } from "../parts/group-panels.js";
import { groupTable, leaderLine } from "../parts/group-table.js";
import { stepper } from "../parts/stepper.js";

const NOTE = "table-status";
const [ROWS, GAMES] = [25, 200];
/** @returns {[import("../lib/periods.js").Unit, string][]} */
const tabs = () => [
  ["day", t("group.today")],
  ["week", t("group.week")],
  ["month", t("group.month")],
  ["year", t("group.year")],
];

/** @type {import("../app.js").View} */
export function showGroup(visit) {
  const [{ app, address }, id] = [visit, visit.id("group")];
  const path = `groups/${id}`;
  let [unit] = tabs().find(([name]) => name === address.get("period")) ?? tabs()[1];
  let date = address.get("date");
  app.news.follow("group", id);

  /** The present period keeps no date, so that it moves on at midnight. @param {typeof unit} newUnit @param {string} newDate */
  function show(newUnit, newDate) {
    [unit, date] = [newUnit, periodOf(newUnit, newDate).last < today() ? newDate : null];
    visit.settle(`group=${id}&period=${unit}${date ? `&date=${date}` : ""}`);
    return visit.refresh();
  }

  return async () => {
    /** @type {[Profile, Group]} */
    const [me, group] = await Promise.all([app.player.profile(), app.player.call("GET", path)]);
    const period = periodOf(unit, dateWithin(date, FIRST_DATE, today()) ?? today());
    const tablePath = `${path}/standings?from_date=${period.first}&to_date=${period.last}`;
    /** @type {[GroupStandings & List<GroupRow>, MemberGamePage | null, DailyList]} */
    const [table, games, own] = await Promise.all([
      visit.list(tablePath, ROWS),
      period.unit === "day" ? app.player.list(`${path}/games?date=${period.first}`, GAMES) : null,
      app.player.call("GET", `players/me/dailies?to_date=${today()}`),
    ]);
    const hasPlayed = own.items.some((game) => game.status !== "in_progress");
    const tab = (/** @type {ReturnType<typeof tabs>[0]} */ [name, label]) =>
      button(label, () => show(name, today()), { "aria-pressed": String(name === period.unit) });
    return () =>
      layout(
        "group",
        heading(isolated(group.name), membersOf(group.member_count)),
        html(
          "div",
          { class: "stack way-in" },
          !group.is_member && joinForm(visit, group, me),
          group.is_member &&
            actions(
              link("challenge=daily", hasPlayed ? t("group.yourDaily") : t("group.playTodayS"), {
                class: !hasPlayed && "primary",
              }),
              button(t("group.invite"), () => offerGroup(group), { disabled: !group.joinable }),
            ),
        ),
        html(
          "section",
          { id: "table", class: "panel", "aria-label": t("group.theTable") },
          html("div", { class: "tabs four" }, ...tabs().map(tab)),
          stepper(period, (other) => show(period.unit, other)),
          leaderLine(table, period),
          groupTable(
            table,
            period,
            games?.items ?? [],
            group.can_manage ? remover(visit, group, NOTE) : undefined,
          ),
          visit.note(NOTE),
          actions(
            table.more(),
            games?.items.some((game) => game.guesses) &&
              button(t("common.seeTheirGuesses"), () => showBoards(app, group, period.first)),
            button(t("common.spreadsheet"), () =>
              visit.act(NOTE, () => download(app.player, tablePath)),
            ),
          ),
        ),
        html(
          "div",
          { class: "stack about" },
          memberPanel(visit, group),
          group.can_manage && ownerPanel(visit, group),
        ),
      );
  };
}
