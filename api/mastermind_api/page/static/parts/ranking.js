// The table that leaderboards and standings share.

import { html, table } from "../lib/dom.js";

/** @typedef {import("../lib/dom.js").Child} Child */

/**
 * The player's own row is marked, and added if it is further down.
 * @template {Ranked} Row
 * @param {Page<Row>} page @param {Record<string, (row: Row) => Child>} columns
 */
export function ranking({ items, you }, columns) {
  const isYou = (/** @type {Row} */ row) => row.player_id === you?.player_id;
  const rows = (you && !items.some(isYou) ? [...items, you] : items).map((row) => [
    row.rank,
    isYou(row) ? html("bdi", { class: "you" }, `${row.name} (you)`) : html("bdi", {}, row.name),
    ...Object.values(columns).map((cell) => cell(row)),
  ]);
  return table(["Rank", "Player", ...Object.keys(columns)], rows);
}
