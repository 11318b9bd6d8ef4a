// A contest for a whole room to see: #standings=ID. It has a lobby, a race and a podium.

import { nullIf, readPages } from "../lib/api.js";
import { actions, html, layout, link, unseen } from "../lib/dom.js";
import { isolated, leftToRight } from "../lib/isolates.js";
import { numeral, t } from "../lib/language.js";
import { shownName, tagOf, tellApart } from "../lib/names.js";
import { challengeState, resultOf } from "../lib/words.js";
import { Door } from "../parts/door.js";
import { closingButtons, closingNotice, startButton } from "../parts/host.js";
import { named, podium } from "../parts/podium.js";
import { inOrder, rankOf } from "../parts/ranking.js";

const MOST_SHOWN = 1000;
const PAGE_MS = 6000;
const [LINES_OF_NAMES, ROWS_IN_A_COLUMN, ROWS_BESIDE_A_PODIUM] = [5, 14, 5];
// In ems, as contest.css lays out `.names`.
const [LINE_WIDTH, MOST_NAME_WIDTH, AROUND_A_NAME] = [52, 15, 1.3];
const [MOST_COLUMNS, LEAST_COLUMN_PIXELS] = [3, 380];
const MOST_DOTS = 10;

/** @typedef {import("../app.js").Visit} Visit */
/** @typedef {import("../parts/podium.js").Row} Row */
/** @typedef {{visit: Visit, since: number}} Stage `since` is when its first page began to show. */

/** @type {import("../app.js").View} */
export function showProjector(visit) {
  const [{ player, replies, news }, path] = [visit.app, `challenges/${visit.id("standings")}`];
  const [door, start] = [new Door(visit), startButton(visit)];
  let stage = { name: "", visit, since: 0 };
  news.follow("challenge", visit.id("standings"));

  return async () => {
    /** @type {[Standings, Challenge | null]} */
    const [standings, asHost] = await Promise.all([
      // With no token, so that standings which the host has hidden stay off this screen.
      readPages((page) => replies.get(page), `${path}/standings?`, MOST_SHOWN),
      player.token ? player.call("GET", path).catch(nullIf("invalid-token")) : null,
    ]);
    const { closed, waiting, joinable, can_manage } = /** @type {Challenge} */ (
      asHost ?? standings.challenge
    );
    const challenge = { ...standings.challenge, can_manage };
    const way = !closed && joinable ? await door.load(challenge) : null;
    const nameOf = tellApart(standings.items);
    const rows = inOrder(standings.items).map((row) => ({
      ...row,
      tag: nameOf(row) === shownName(row.name) ? "" : tagOf(row),
    }));
    const name = closed ? "finish" : waiting ? "lobby" : "race";
    if (name !== stage.name) stage = { name, visit, since: performance.now() };
    return () =>
      layout(
        `projector ${name}`,
        html(
          "div",
          { class: "banner" },
          html("h1", { id: "title" }, challenge.name ? isolated(challenge.name) : t("site.name")),
          way?.draw(),
          closingNotice(visit, challenge),
        ),
        html(
          "div",
          { id: "standings" },
          ...(standings.hidden
            ? [headcount(standings)]
            : { finish, lobby, race }[name](stage, rows, challenge)),
        ),
        html(
          "div",
          { class: "foot" },
          html("p", { id: "rules" }, tally(standings, rows), ` · ${challengeState(challenge)}`),
          visit.note("host-status"),
          waiting && way?.warning(),
          actions(
            link(
              `contest=${challenge.id}`,
              can_manage ? t("projector.hostSPage") : t("projector.takePart"),
            ),
            ...(can_manage && !closed && !waiting ? closingButtons(visit, challenge) : []),
            can_manage && start(challenge),
          ),
        ),
      );
  };
}

/** @param {Standings} standings @param {Row[]} rows */
function tally({ entrant_count, challenge, hidden, next }, rows) {
  if (challenge.waiting || challenge.closed || hidden)
    return t("contest.here", { count: entrant_count });
  if (next) return t("projector.theFirstOf", { shown: rows.length, players: entrant_count });
  return t("projector.finished", {
    done: rows.filter((row) => row.played === challenge.rounds).length,
    players: entrant_count,
  });
}

/** @param {Standings} standings */
const headcount = ({ entrant_count }) =>
  html(
    "p",
    { class: "headcount" },
    html("b", {}, t("count.players", { count: entrant_count })),
    t("standings.hidden"),
  );

/**
 * The page whose turn it is, and its number if there are several.
 * @template T @param {Stage} stage @param {T[]} rows @param {number} size
 */
function inTurn({ visit, since }, rows, size) {
  const pages = Math.ceil(rows.length / size);
  const page = pages > 1 ? Math.floor(Math.max(0, performance.now() - since) / PAGE_MS) % pages : 0;
  if (pages > 1) visit.tick();
  const number =
    pages > 1 &&
    html("p", { class: "page-number" }, t("projector.pageOf", { page: page + 1, pages }));
  return { shown: rows.slice(page * size, (page + 1) * size), number };
}

/** @param {Stage} stage @param {Row[]} rows */
function lobby(stage, rows) {
  const { shown, number } = inTurn(stage, inLines(rows), LINES_OF_NAMES);
  const names = shown.flat().map((row) => html("li", { "data-key": row.player_id }, named(row)));
  return [html("ul", { class: "names" }, ...names), number];
}

/** As the browser will wrap them, so that a page gets as many names as it has room for. @param {Row[]} rows */
function inLines(rows) {
  const pen = /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d")
  );
  pen.font = `600 100px ${getComputedStyle(document.body).fontFamily}`;
  /** @type {Row[][]} */
  const lines = [];
  let room = 0;
  for (const row of rows) {
    const ems = pen.measureText(`${row.name} ${row.tag}`.trim()).width / 100;
    const width = Math.min(ems, MOST_NAME_WIDTH) + AROUND_A_NAME;
    if (width > room) {
      lines.push([]);
      room = LINE_WIDTH;
    }
    lines[lines.length - 1].push(row);
    room -= width;
  }
  return lines;
}

/** @param {Stage} stage @param {Row[]} rows @param {Challenge} challenge */
function race(stage, rows, { rounds }, height = ROWS_IN_A_COLUMN) {
  const room = Math.max(1, Math.min(MOST_COLUMNS, Math.floor(innerWidth / LEAST_COLUMN_PIXELS)));
  const columns = Math.max(1, Math.min(room, Math.ceil(rows.length / height)));
  const { shown, number } = inTurn(stage, rows, columns * height);
  const lines = shown.map((row) =>
    html(
      "li",
      { "data-key": row.player_id },
      html("b", {}, rankOf(row)),
      named(row),
      progress(row, rounds),
      html("span", { "aria-hidden": true }, row.attempts),
      unseen(resultOf(row)),
    ),
  );
  const length = Math.min(height, Math.ceil(rows.length / columns));
  const key = html("p", { class: "key" }, t("projector.rankNameRounds"));
  return rows.length
    ? [html("ul", { class: "lanes", "--rows": length }, ...lines), key, number]
    : [];
}

/** A dot for each round: won, played without a win, or still to come. @param {Entrant} row @param {number} rounds */
function progress({ won, played }, rounds) {
  const dots = () =>
    Array.from({ length: rounds }, (_, round) =>
      html("i", { class: round < won ? "won" : round < played && "lost" }),
    );
  return html(
    "span",
    { class: "dots", "aria-hidden": true },
    ...(rounds > MOST_DOTS ? [leftToRight([numeral(won), numeral(rounds)], "/")] : dots()),
  );
}

/** Those for whom the podium has no room head the list below it. @param {Stage} stage @param {Row[]} rows @param {Challenge} challenge */
function finish(stage, rows, challenge) {
  if (challenge.waiting) return [html("p", { class: "headcount" }, t("standings.neverStarted"))];
  const { node, others, revealMs } = podium(rows);
  if (!node) return race(stage, rows, challenge);
  const afterTheReveal = { ...stage, since: stage.since + revealMs };
  return [node, ...race(afterTheReveal, others, challenge, ROWS_BESIDE_A_PODIUM)];
}
