// The table that leaderboards and standings share.

import { button, html, table } from "../lib/dom.js";

/** @typedef {import("../lib/dom.js").Child} Child */

/**
 * The player's own row is marked, and added if it is further down.
 * @template {Ranked} Row
 * @param {Page<Row>} page @param {Record<string, (row: Row) => Child>} columns
 * @param {(row: Row) => unknown} [choose] Makes each name a button.
 */
export function ranking({ items, you }, columns, choose) {
  const isYou = (/** @type {Row} */ row) => row.player_id === you?.player_id;
  const shown = you && !items.some(isYou) ? [...items, you] : items;
  const rows = shown.map((row) => {
    const name = html("bdi", { class: isYou(row) && "you" }, row.name, isYou(row) && " (you)");
    const opener =
      choose && button(name, () => choose(row), { "aria-label": `Games of ${row.name}` });
    return [row.rank, opener ?? name, ...Object.values(columns).map((cell) => cell(row))];
  });
  const keys = shown.map((row) => row.player_id);
  return table(["Rank", "Player", ...Object.keys(columns)], rows, keys);
}
