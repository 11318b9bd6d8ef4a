// A group's table for one period.

import { isOverEverywhere, today } from "../lib/daily.js";
import { button, html, quiet, unseen } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { nameCell, tellApart } from "../lib/names.js";
import { dateName, datesIn, weekdayLetter } from "../lib/periods.js";
import { listed, progress } from "../lib/words.js";

/** @typedef {import("../lib/periods.js").Period} Period */
/** @typedef {import("../lib/dom.js").Child} Child */
/** @typedef {{heading: Child, cell: (row: GroupRow) => Child, kind?: string, isToday?: boolean}} Column */

/** A winner is named only once no time zone can still play. @param {GroupStandings} table @param {Period} period */
export function leaderLine({ items, next }, { last }) {
  const leaders = items.filter((row) => row.rank === 1 && row.points > 0);
  if (last >= today() || leaders.length === 0) return null;
  const hasMore = next && leaders.length === items.length;
  const names = hasMore ? t("groupTable.manyMembers") : listed(leaders.map(tellApart(items)));
  const points = t("count.points", { count: leaders[0].points });
  const won =
    leaders.length === 1
      ? t("league.won", { names, points })
      : t("league.shared", { names, points });
  const text = isOverEverywhere(last) ? won : t("league.ahead", { names, points });
  return html("p", { id: "leader", class: "offer" }, text);
}

/**
 * The player's own row is marked, and comes first if it is further down than the rows shown.
 * @param {GroupStandings} table @param {Period} period @param {MemberGame[]} games Of a single day.
 * @param {(row: GroupRow) => unknown} [remove] Makes each other name a button.
 */
export function groupTable({ items, you }, period, games, remove) {
  if (items.length === 0) return quiet(t("common.nobodyJoinedYet"));
  const isYou = (/** @type {GroupRow} */ row) => row.player_id === you?.player_id;
  const rows = [...(you && !items.some(isYou) ? [you] : []), ...items];
  const nameOf = tellApart(rows);

  /** @param {GroupRow} row */
  function player(row) {
    const name = nameOf(row);
    const shown = nameCell(name, isYou(row));
    if (!remove || isYou(row)) return shown;
    return button(shown, () => remove({ ...row, name }), {
      "aria-label": t("league.remove", { name }),
    });
  }

  /** @type {Column[]} */
  const columns = [
    {
      heading: unseen(t("common.rank")),
      cell: (row) => (row.played ? row.rank : "–"),
      kind: "rank",
    },
    { heading: t("common.player"), cell: player, kind: "player" },
    ...middleColumns(period, games),
    { heading: t("common.points"), cell: (row) => row.points, kind: "points" },
  ];
  /** @param {"th" | "td"} tag @param {(column: Column) => Child} content */
  const line = (tag, content, key = "") =>
    html(
      "tr",
      { "data-key": key },
      ...columns.map((one) =>
        html(tag, { class: one.kind, "data-today": one.isToday }, content(one)),
      ),
    );
  const body = rows.map((row) => line("td", ({ cell }) => cell(row), row.player_id));
  return html(
    "div",
    { class: "scrolls", tabindex: 0 },
    html(
      "table",
      { class: `league of-${period.unit}` },
      html(
        "thead",
        {},
        line("th", ({ heading }) => heading),
      ),
      html("tbody", {}, ...body),
    ),
  );
}

/** A month has both its days and its sums, and the style sheet shows whichever fit. @param {Period} period @param {MemberGame[]} games @returns {Column[]} */
function middleColumns(period, games) {
  const { unit } = period;
  if (unit === "day") return [{ heading: t("common.result"), cell: (row) => resultOf(row, games) }];
  /** @type {Column[]} */
  const sums = [
    { heading: t("column.played"), cell: (row) => row.played, kind: "sum" },
    { heading: t("column.won"), cell: (row) => row.won, kind: "sum" },
  ];
  if (unit === "year") return sums;
  const days = datesIn(period).map((date) => {
    const short = unit === "week" ? weekdayLetter(date) : Number(date.slice(8));
    return {
      heading: html("span", { role: "img", "aria-label": dateName(date) }, short),
      cell: (/** @type {GroupRow} */ row) => pointsCell(row.days?.[date]),
      kind: "day",
      isToday: date === today(),
    };
  });
  return unit === "week" ? days : [...days, ...sums];
}

/** @param {number | undefined} points */
const pointsCell = (points) =>
  points === undefined
    ? html("span", { class: "unplayed" }, "·")
    : html("span", { class: "scored", "--points": points }, points);

/** @param {GroupRow} row @param {MemberGame[]} games */
function resultOf({ player_id, played, won, attempts }, games) {
  if (played) return won ? progress({ status: "won", attempts }) : t("common.notSolved");
  const game = games.find((one) => one.player_id === player_id);
  return !game ? "" : game.in_time ? t("common.playing") : t("groupTable.tooLate");
}
