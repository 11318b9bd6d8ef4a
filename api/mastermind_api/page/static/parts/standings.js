// A contest's standings, live.

import { call } from "../lib/api.js";
import { fill, html, quiet, statusLine } from "../lib/dom.js";
import { follow } from "../lib/live.js";
import { ranking } from "./ranking.js";

/**
 * @typedef {Page<Entrant> & {challenge?: Challenge}} State An event has no challenge.
 * @typedef {object} Options
 * @property {Record<string, (row: Entrant) => import("../lib/dom.js").Child>} [moreColumns]
 * @property {(challenge: Challenge) => void} closed
 */

/**
 * @param {import("../app.js").Visit} visit @param {Challenge} challenge
 * @param {Page<Entrant>} first @param {Options} options
 */
export function liveStandings({ signal }, challenge, first, { moreColumns, closed }) {
  const [list, trouble] = [html("div", { id: "standings", class: "stack" }), statusLine()];
  const path = `challenges/${challenge.id}`;
  let drawn = "";

  /** @param {State} state */
  function show({ items, next, challenge: latest = challenge }) {
    if (drawn !== JSON.stringify(items)) {
      drawn = JSON.stringify(items);
      const table = ranking(
        { items, next, you: first.you },
        {
          Played: (row) => `${row.played}/${challenge.rounds}`,
          Won: (row) => row.won,
          Attempts: (row) => row.attempts,
          ...moreColumns,
        },
      );
      const rest =
        next && quiet(`These are the first ${items.length}. The spreadsheet has everybody.`);
      fill(list, items.length ? table : "Nobody has joined yet.", rest);
    }
    if (latest.closed && !challenge.closed) closed(latest);
    return !latest.closed;
  }

  /** The challenge first, so that the standings of a closed one are final. */
  const load = async () => ({
    challenge: await call("GET", path),
    ...(await call("GET", `${path}/standings`)),
  });

  if (show(first)) follow({ path, event: "standings", load, show, report: trouble.warn }, signal);
  return html("div", { class: "stack" }, list, trouble.node);
}
