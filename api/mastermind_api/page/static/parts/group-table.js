// A group's table for one period.

import { isOverEverywhere, today } from "../lib/daily.js";
import { button, html, quiet, unseen } from "../lib/dom.js";
import { tellApart } from "../lib/names.js";
import { dateName, datesIn, weekdayLetter } from "../lib/periods.js";
import { count, listed } from "../lib/words.js";

/** @typedef {import("../lib/periods.js").Period} Period */
/** @typedef {import("../lib/dom.js").Child} Child */
/** @typedef {{heading: Child, cell: (row: GroupRow) => Child, kind?: string, isToday?: boolean}} Column */

/** A winner is named only once no time zone can still play. @param {GroupStandings} table @param {Period} period */
export function leaderLine({ items, next }, { unit, last }) {
  const leaders = items.filter((row) => row.rank === 1 && row.points > 0);
  if (last >= today() || leaders.length === 0) return null;
  const hasMore = next && leaders.length === items.length;
  const names = hasMore ? "Many members" : listed(leaders.map(tellApart(items)));
  const [points, isOne] = [count(leaders[0].points, "point"), leaders.length === 1];
  const text = isOverEverywhere(last)
    ? `${names} ${isOne ? "won" : "shared"} the ${unit} with ${points}.`
    : `${names} ${isOne ? "leads" : "lead"} with ${points}. Other time zones can still play.`;
  return html("p", { id: "leader", class: "offer" }, text);
}

/**
 * The player's own row is marked, and comes first if it is further down than the rows shown.
 * @param {GroupStandings} table @param {Period} period @param {MemberGame[]} games Of a single day.
 * @param {(row: GroupRow) => unknown} [remove] Makes each other name a button.
 */
export function groupTable({ items, you }, period, games, remove) {
  if (items.length === 0) return quiet("Nobody has joined yet.");
  const isYou = (/** @type {GroupRow} */ row) => row.player_id === you?.player_id;
  const rows = [...(you && !items.some(isYou) ? [you] : []), ...items];
  const nameOf = tellApart(rows);

  /** @param {GroupRow} row */
  function player(row) {
    const name = nameOf(row);
    const shown = html("bdi", { class: isYou(row) && "you" }, name, isYou(row) && " (you)");
    if (!remove || isYou(row)) return shown;
    return button(shown, () => remove({ ...row, name }), { "aria-label": `Remove ${name}` });
  }

  /** @type {Column[]} */
  const columns = [
    { heading: unseen("Rank"), cell: (row) => (row.played ? row.rank : "–"), kind: "rank" },
    { heading: "Player", cell: player, kind: "player" },
    ...middleColumns(period, games),
    { heading: "Points", cell: (row) => row.points, kind: "points" },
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
  if (unit === "day") return [{ heading: "Result", cell: (row) => resultOf(row, games) }];
  /** @type {Column[]} */
  const sums = [
    { heading: "Played", cell: (row) => row.played, kind: "sum" },
    { heading: "Won", cell: (row) => row.won, kind: "sum" },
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
  if (played) return won ? `Solved in ${attempts}` : "Not solved";
  const game = games.find((one) => one.player_id === player_id);
  return !game ? "" : game.in_time ? "Playing" : "Too late";
}
