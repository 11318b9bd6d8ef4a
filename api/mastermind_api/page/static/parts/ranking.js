// The table that leaderboards and standings share.

import { button, table } from "../lib/dom.js";
import { intl, t } from "../lib/language.js";
import { nameCell, tellApart } from "../lib/names.js";

/** @typedef {import("../lib/dom.js").Child} Child */

/** Equals come in the order of their names. @template {Ranked} Row @param {Row[]} rows */
export const inOrder = (rows) =>
  [...rows].sort(
    (one, other) =>
      one.rank - other.rank || intl(Intl.Collator, { numeric: true }).compare(one.name, other.name),
  );

/** Those with no win share the last rank, which is 1 while nobody has won. So it is not shown. @param {Ranked & {won?: number}} row */
export const rankOf = ({ rank, won }) => (won === 0 ? "–" : rank);

/**
 * The player's own row is marked, and added if it is further down.
 * @template {Ranked} Row
 * @param {{items: Row[], you?: Row | null}} page
 * @param {Record<string, (row: Row) => Child> | null} columns Null gives only the names, with no ranks.
 * @param {(row: Ranked) => unknown} [choose] Makes each name a button.
 * @param {(row: Row) => Child} rank
 */
export function ranking({ items, you }, columns, choose, rank = rankOf) {
  const isYou = (/** @type {Row} */ row) => row.player_id === you?.player_id;
  const shown = [...inOrder(items), ...(you && !items.some(isYou) ? [you] : [])];
  const nameOf = tellApart(shown);
  const rows = shown.map((row) => {
    const name = nameCell(nameOf(row), isYou(row));
    const open = () => choose?.({ ...row, name: nameOf(row) });
    const opener =
      choose && button(name, open, { "aria-label": t("ranking.gamesOf", { name: nameOf(row) }) });
    if (!columns) return [opener ?? name];
    return [rank(row), opener ?? name, ...Object.values(columns).map((cell) => cell(row))];
  });
  const keys = shown.map((row) => row.player_id);
  return table(
    columns
      ? [t("common.rank"), t("common.player"), ...Object.keys(columns)]
      : [t("common.player")],
    rows,
    keys,
  );
}
