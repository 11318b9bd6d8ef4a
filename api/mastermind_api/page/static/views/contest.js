// A challenge's own page, for its players and its host: #contest=ID.

import { showAccount } from "../dialogs/account.js";
import { offerChallenge } from "../dialogs/share.js";
import { nullIf } from "../lib/api.js";
import { actions, button, heading, html, layout, link, panel, quiet, stack } from "../lib/dom.js";
import { tagged, tellApart } from "../lib/names.js";
import { whyShutOut } from "../lib/refusals.js";
import { nextRound } from "../lib/rules.js";
import { boardName, challengeState, count, progress } from "../lib/words.js";
import { closingClock } from "../parts/countdown.js";
import { Door } from "../parts/door.js";
import { hostPanel, startButton } from "../parts/host.js";
import { namePrompt, saveTypedName } from "../parts/name.js";
import { StandingsPanel } from "../parts/standings.js";

const ROWS = 50;
const MOST_NAMES = 1000;
const SHUT_OUT = ["challenge-closed", "challenge-not-joinable", "removed-from-challenge"];

/** @typedef {import("../app.js").Visit} Visit */

/** @type {import("../app.js").View} */
export function showContest(visit) {
  const [{ app }, id] = [visit, visit.id("contest")];
  const [path, door, results] = [`challenges/${id}`, new Door(visit), new StandingsPanel(visit)];
  /** @type {{totals: string, games: GameSummary[]} | null} */
  let own = null;
  /** @type {{name: string, everyone: Entrant[]} | null} */
  let compared = null;
  let wasInTheLobby = false;

  /**
   * A class shares one rate limit, so these are read again only if the player's totals have changed.
   * @param {Standings} standings
   */
  async function ownGames({ you, challenge }) {
    if (challenge.waiting) return [];
    const totals = you && !challenge.closed ? [you.player_id, you.started, you.played].join() : "";
    if (!totals || own?.totals !== totals)
      own = { totals, games: (await app.player.list(`games?challenge=${id}`)).items };
    return own.games;
  }

  /** For the same reason, the rows beyond the screen's are read only once for each name. @param {Standings} standings */
  async function hasNamesake({ you, items, next }) {
    if (!you) return false;
    if (next && compared?.name !== you.name)
      compared = {
        name: you.name,
        everyone: (await app.player.list(`${path}/standings?`, MOST_NAMES)).items,
      };
    return tellApart([you, ...items, ...((next && compared?.everyone) || [])])(you) !== you.name;
  }

  /**
   * Whoever has a name is entered, so that the host sees them and a shut door does not lock them out.
   * @param {Profile} me @returns {Promise<Standings & List<Entrant>>}
   */
  async function standingsOnceEntered(me) {
    const standings = await visit.list(`${path}/standings?`, ROWS);
    const { challenge } = standings;
    if (challenge.entry || !challenge.can_enter || challenge.can_manage || app.player.needsName(me))
      return standings;
    await app.player.call("PUT", `${path}/players/me`).catch(nullIf(...SHUT_OUT));
    return visit.list(`${path}/standings?`, ROWS);
  }

  return async () => {
    const known = await app.player.identify();
    const standings = await standingsOnceEntered(known);
    const { challenge } = standings;
    const { can_manage, can_start, closed, entry, waiting } = challenge;
    if (wasInTheLobby && can_start) return visit.redirect(`challenge=${id}&round=1`);
    wasInTheLobby = waiting && entry === "entered" && !can_manage;
    const [games, isTaken] = [await ownGames(standings), await hasNamesake(standings)];
    const { name } = standings.you ?? (entry ? await app.player.profile() : known);
    const me = { player_id: known.id, name };
    const removed = can_manage && (await visit.list(`${path}/removed?`, ROWS));
    const way = can_manage && !closed ? await door.load(challenge) : null;
    results.follow(standings);
    const title = html("bdi", {}, challenge.name ?? "Challenge");
    return () =>
      layout(
        "even",
        heading(
          title,
          `${boardName(challenge)} · ${challengeState(challenge)}`,
          closingClock(visit, challenge),
        ),
        stack(
          can_manage && invitationPanel(visit, standings, way),
          challenge.can_enter && !can_manage && namePrompt(visit, known),
          !(can_manage && waiting) &&
            roundsPanel(
              visit,
              standings,
              games,
              entry === "entered" && whoYouAre(visit, me, isTaken, standings),
              closed && standings.you && results.fair.sentence(standings),
            ),
          removed && hostPanel(visit, challenge, removed),
        ),
        results.draw(standings),
      );
  };
}

/** A player who cannot see every name is always shown their tag, as the host may see it. @param {Visit} visit @param {import("../lib/names.js").Named} me @param {boolean} isTaken @param {Standings} standings */
function whoYouAre({ app }, me, isTaken, { hidden, next }) {
  const name = html("b", {}, html("bdi", {}, isTaken || hidden || next ? tagged(me) : me.name));
  if (!isTaken) return html("p", { id: "you-are" }, "You are in, as ", name, ".");
  const change = button("Change my name", () => showAccount(app));
  const text = ["Another player has your name, so you are listed as ", name, "."];
  return stack(html("p", { id: "you-are", class: "offer" }, ...text), actions(change));
}

/** @param {Visit} visit @param {Standings} standings @param {Awaited<ReturnType<Door["load"]>> | null} way */
const invitationPanel = (visit, { challenge, entrant_count }, way) =>
  panel(
    `${entrant_count} here`,
    { id: "invitation" },
    way?.draw(),
    way?.warning(),
    actions(
      way && challenge.waiting && startButton(visit, challenge),
      link(`standings=${challenge.id}`, "Projector"),
      way && button("Invite players", () => offerChallenge(challenge)),
    ),
  );

/** @param {Visit} visit @param {Standings} standings @param {GameSummary[]} games @param {import("../lib/dom.js").Child[]} aboutYou */
function roundsPanel(visit, { challenge, entrant_count }, games, ...aboutYou) {
  const { id, rounds, can_start, can_guess, waiting } = challenge;
  if (waiting && challenge.can_enter) {
    const about = quiet(`${entrant_count} here. This screen moves on by itself.`);
    return panel("Waiting for the host to start", { id: "rounds" }, ...aboutYou, about);
  }
  const byRound = new Map(games.map((game) => [game.round, game]));
  const numbers = Array.from({ length: rounds }, (_, index) => index + 1);
  const open = (/** @type {number} */ round) => () =>
    visit.act("rounds-status", async () => {
      await saveTypedName(visit.app);
      await visit.app.go(`challenge=${id}&round=${round}`, byRound.get(round)?.id);
    });
  const next = nextRound(challenge, games);
  const tiles = numbers.map((round) => {
    const game = byRound.get(round);
    const state = game?.status === "in_progress" ? "Open" : game ? progress(game) : "Not begun";
    const label = `Round ${round}: ${state}`;
    const attributes = { class: game?.status, "aria-label": label, title: label };
    return button(String(round), open(round), { ...attributes, disabled: !game && !can_start });
  });
  const isDone = can_guess && !next && games.length === rounds;
  return panel(
    count(rounds, "round"),
    { id: "rounds" },
    html(
      "p",
      { role: "status", class: "status" },
      isDone ? "You have played them all." : !can_start && whyShutOut(challenge),
    ),
    ...aboutYou,
    visit.note("rounds-status"),
    next && actions(button(`Play round ${next}`, open(next), { class: "primary" })),
    (rounds > 1 || !next) && html("div", { class: "rounds" }, ...tiles),
  );
}
