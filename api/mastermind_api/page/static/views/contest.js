// A challenge's rounds and standings (#contest=ID), and the standings alone (#standings=ID).

import { showEntrant } from "../dialogs/entrant.js";
import { linkTo, offerChallenge } from "../dialogs/share.js";
import { call, nullIf } from "../lib/api.js";
import { actions, button, heading, html, layout, link, panel, quiet, stack } from "../lib/dom.js";
import { streamFor } from "../lib/stream.js";
import {
  boardName,
  challengeState,
  count,
  progress,
  STANDINGS_HIDDEN,
  whyShutOut,
} from "../lib/words.js";
import { hostPanel } from "../parts/host.js";
import { namePrompt, saveTypedName } from "../parts/name.js";
import { ranking } from "../parts/ranking.js";

const ROWS = 50;
const SHUT_OUT = ["challenge-closed", "challenge-not-joinable", "removed-from-challenge"];

/** @type {import("../app.js").View} */
export function showContest(visit) {
  const [{ app }, id] = [visit, visit.id("contest")];
  const path = `challenges/${id}`;
  /** @type {{totals: string, games: GameSummary[]} | null} */
  let own = null;

  /**
   * A class shares one rate limit, so these are read again only if the player's totals have changed.
   * @param {Standings} standings
   */
  async function ownGames({ you, challenge }) {
    const totals = you && !challenge.closed ? [you.player_id, you.started, you.played].join() : "";
    if (!totals || own?.totals !== totals)
      own = { totals, games: (await app.player.list(`games?challenge=${id}`)).items };
    return own.games;
  }

  /**
   * Whoever has a name is entered, so that the host sees them and a shut door does not lock them out.
   * @param {Profile} me @returns {Promise<Standings & List<Entrant>>}
   */
  async function standingsOnceEntered(me) {
    const standings = await visit.list(`${path}/standings?`, ROWS);
    const { entry, can_start, can_manage } = standings.challenge;
    if (entry || !can_start || can_manage || app.player.needsName(me)) return standings;
    await app.player.call("PUT", `${path}/players/me`).catch(nullIf(...SHUT_OUT));
    return visit.list(`${path}/standings?`, ROWS);
  }

  return async () => {
    const me = await app.player.identify();
    const standings = await standingsOnceEntered(me);
    const [{ challenge }, games] = [standings, await ownGames(standings)];
    const removed = challenge.can_manage && (await visit.list(`${path}/removed?`, ROWS));
    const title = challenge.name ?? "Challenge";
    return () =>
      layout(
        "even",
        heading(html("bdi", {}, title), `${boardName(challenge)} · ${challengeState(challenge)}`),
        stack(
          challenge.can_start && !challenge.can_manage && namePrompt(visit, me),
          roundsPanel(visit, challenge, games),
          removed && hostPanel(visit, challenge, removed),
        ),
        standingsPanel(visit, standings),
      );
  };
}

/** It needs no player, so any screen can show it. @type {import("../app.js").View} */
export function showProjector(visit) {
  const path = `challenges/${visit.id("standings")}`;
  const keepStreaming = streamFor(visit, path, "standings");

  return async () => {
    /** @type {Standings} */
    const standings = await call("GET", `${path}/standings`);
    const { challenge, items, next } = standings;
    if (!challenge.closed) keepStreaming();
    return () =>
      layout(
        "projector",
        heading(html("bdi", {}, challenge.name ?? "Standings"), challengeState(challenge)),
        !challenge.closed && quiet(`Play at ${linkTo("challenge", challenge.id)}`),
        standingsTable(standings),
        next && quiet(`These are the first ${items.length}.`),
      );
  };
}

/** @param {Standings} standings @param {(row: Entrant) => unknown} [choose] */
function standingsTable(standings, choose) {
  /** @type {Record<string, (row: Entrant) => string | number>} */
  const columns = {
    Played: (row) => `${row.played}/${standings.challenge.rounds}`,
    Won: (row) => row.won,
    Attempts: (row) => row.attempts,
  };
  const rows = standings.items.length > 0 && ranking(standings, columns, choose);
  const none = standings.hidden ? STANDINGS_HIDDEN : "Nobody has joined yet.";
  return html("div", { id: "standings" }, rows || none);
}

/** With the token, as hidden standings need it. @param {import("../app.js").App} app @param {string} id */
async function download(app, id) {
  // Where a comma is the decimal point, spreadsheets expect semicolons between cells.
  const delimiter = (0.5).toLocaleString(navigator.language).includes(",") ? "semicolon" : "comma";
  const path = `challenges/${id}/standings?format=csv&delimiter=${delimiter}`;
  const href = URL.createObjectURL(await app.player.call("GET", path));
  html("a", { href, download: "standings.csv" }).click();
}

/** @param {import("../app.js").Visit} visit @param {Standings & List<Entrant>} standings */
function standingsPanel(visit, standings) {
  const [{ app }, { id, can_manage, closed, hide_standings }] = [visit, standings.challenge];
  const choose = (/** @type {Entrant} */ row) => showEntrant(app, id, row);
  return panel(
    "Standings",
    {},
    actions(
      !closed && button("Invite players", () => offerChallenge(standings.challenge)),
      link(`standings=${id}`, "Projector"),
      !standings.hidden &&
        button("Spreadsheet", () => visit.act("file-status", () => download(app, id))),
    ),
    visit.note("file-status"),
    can_manage && hide_standings && !closed && quiet("Only you can see these until it closes."),
    can_manage && quiet("Choose a name to see that player's games, or to remove them."),
    standingsTable(standings, can_manage ? choose : undefined),
    standings.more(),
    quiet("More wins come first, then fewer attempts. Time plays no part."),
  );
}

/** @param {import("../app.js").Visit} visit @param {Challenge} challenge @param {GameSummary[]} games */
function roundsPanel(visit, challenge, games) {
  const { id, rounds, entry, can_start, can_guess } = challenge;
  const byRound = new Map(games.map((game) => [game.round, game]));
  const numbers = Array.from({ length: rounds }, (_, index) => index + 1);
  const open = (/** @type {number} */ round) => () =>
    visit.act("rounds-status", async () => {
      await saveTypedName(visit.app);
      await visit.app.go(`challenge=${id}&round=${round}`, byRound.get(round)?.id);
    });
  const next = numbers.find((round) =>
    byRound.has(round) ? can_guess && byRound.get(round)?.status === "in_progress" : can_start,
  );
  const tiles = numbers.map((round) => {
    const game = byRound.get(round);
    const state = game?.status === "in_progress" ? "Open" : game ? progress(game) : "Not begun";
    const label = `Round ${round}: ${state}`;
    const attributes = { class: game?.status, "aria-label": label, title: label };
    return button(String(round), open(round), { ...attributes, disabled: !game && !can_start });
  });
  return panel(
    count(rounds, "round"),
    { id: "rounds" },
    html(
      "p",
      { role: "status", class: "status" },
      can_start ? entry && "You are in." : whyShutOut(challenge),
    ),
    visit.note("rounds-status"),
    next && actions(button(`Play round ${next}`, open(next), { class: "primary" })),
    (rounds > 1 || !next) && html("div", { class: "rounds" }, ...tiles),
  );
}
