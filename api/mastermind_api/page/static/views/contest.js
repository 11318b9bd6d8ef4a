// A challenge's own page, for its players and its host: #contest=ID.

import { offerChallenge } from "../dialogs/share.js";
import { actions, button, heading, html, layout, link, panel, quiet, stack } from "../lib/dom.js";
import { tellApart } from "../lib/names.js";
import { whyShutOut } from "../lib/refusals.js";
import { nextRound } from "../lib/rules.js";
import { boardName, challengeState, count, progress } from "../lib/words.js";
import { Door } from "../parts/door.js";
import { enterAsHost, entryForm, whoYouAre } from "../parts/entry.js";
import { closingNotice, hostPanel, startButton } from "../parts/host.js";
import { placePanel } from "../parts/place.js";
import { StandingsPanel } from "../parts/standings.js";

const ROWS = 50;

/** @typedef {import("../app.js").Visit} Visit */

/** @type {import("../app.js").View} */
export function showContest(visit) {
  const [{ app }, id] = [visit, visit.id("contest")];
  const [path, door, results] = [`challenges/${id}`, new Door(visit), new StandingsPanel(visit)];
  const start = startButton(visit);
  let wasKeptWaiting = false;
  app.news.follow("challenge", id);

  return async () => {
    /** @type {[Profile, Standings & List<Entrant>]} */
    const [me, standings] = await Promise.all([
      app.player.profile(),
      visit.list(`${path}/standings?`, ROWS),
    ]);
    const { challenge, you, items } = standings;
    const { can_manage, can_enter, can_start, closed, entry, waiting } = challenge;
    const asking = () => app.player.list(`games?challenge=${id}`);
    /** @type {GameSummary[]} In the lobby there are none, and the start must not wait for them. */
    const games =
      waiting || !entry || (wasKeptWaiting && you?.started === 0) ? [] : (await asking()).items;
    if (wasKeptWaiting && can_start && entry && games.length === 0)
      return visit.redirect(`challenge=${id}&round=1`);
    wasKeptWaiting = !can_manage && !!entry && (waiting || entry === "removed");
    const isNewcomer = can_enter && !entry && !can_manage;
    const isTaken =
      app.news.current?.ranking?.has_namesake ??
      (!!you && tellApart([you, ...items])(you) !== you.name);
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
          closingNotice(visit, challenge),
        ),
        stack(
          placePanel(standings, closed && you && results.fair.sentence(standings)),
          can_manage && invitationPanel(standings, way, start(challenge)),
          isNewcomer && entryForm(visit, challenge, me),
          !(can_manage && waiting) &&
            !isNewcomer &&
            roundsPanel(
              visit,
              standings,
              games,
              entry === "entered" && whoYouAre(visit, standings, me, isTaken),
            ),
          removed && hostPanel(visit, standings, removed),
        ),
        results.draw(standings),
      );
  };
}

/** @param {Standings} standings @param {Awaited<ReturnType<Door["load"]>> | null} way @param {Element | null} start */
const invitationPanel = ({ challenge, entrant_count }, way, start) =>
  panel(
    `${entrant_count} here`,
    { id: "invitation" },
    way?.draw(),
    way?.warning(),
    actions(
      start,
      link(`standings=${challenge.id}`, "Projector"),
      way && button("Invite players", () => offerChallenge(challenge)),
    ),
  );

/** @param {Visit} visit @param {Standings} standings @param {GameSummary[]} games @param {import("../lib/dom.js").Child} aboutYou */
function roundsPanel(visit, { challenge, entrant_count }, games, aboutYou) {
  const { id, rounds, can_start, can_guess, waiting } = challenge;
  if (waiting && challenge.can_enter) {
    const about = quiet(`${entrant_count} here. This screen moves on by itself.`);
    return panel("Waiting for the host to start", { id: "rounds" }, aboutYou, about);
  }
  const byRound = new Map(games.map((game) => [game.round, game]));
  const numbers = Array.from({ length: rounds }, (_, index) => index + 1);
  const open = (/** @type {number} */ round) => () =>
    visit.act("rounds-status", async () => {
      if (!challenge.entry && !(await enterAsHost(visit.app, id))) return;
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
    aboutYou,
    visit.note("rounds-status"),
    next && actions(button(`Play round ${next}`, open(next), { class: "primary" })),
    (rounds > 1 || !next) && html("div", { class: "rounds" }, ...tiles),
  );
}
