// A challenge's rounds and standings (#contest=ID), and the standings alone (#standings=ID).

import { linkTo, offerChallenge } from "../dialogs/share.js";
import { call, siteUrl } from "../lib/api.js";
import { actions, button, byId, heading, html, panel, quiet } from "../lib/dom.js";
import { boardName, count, moment, progress } from "../lib/words.js";
import { hostPanel, showEntrant } from "../parts/host.js";
import { namePrompt } from "../parts/name.js";
import { liveStandings } from "../parts/standings.js";

/** @type {import("../app.js").View} */
export async function showContest(visit) {
  const [{ app }, id] = [visit, visit.id("contest")];
  const me = await app.player.identify();
  /** @type {[Challenge, Page<Entrant>, GameSummary[]]} */
  const [challenge, first, games] = await Promise.all([
    call("GET", `challenges/${id}`),
    app.player.call("GET", `challenges/${id}/standings`),
    app.player.list(`games?challenge=${id}`),
  ]);
  const isHost = challenge.host_id === me.id;
  const details = (/** @type {Entrant} */ row) =>
    button("⋯", () => showEntrant(app, challenge, row), { "aria-label": `Games of ${row.name}` });
  const standings = liveStandings(visit, challenge, first, {
    moreColumns: isHost ? { Games: details } : {},
    closed: () => app.show(),
  });
  const controls = actions(
    !challenge.closed && button("Invite players", () => offerChallenge(challenge)),
    html("a", { href: `#standings=${id}` }, "Projector"),
    html(
      "a",
      { href: siteUrl(`challenges/${id}/standings?format=csv`), download: "standings.csv" },
      "Spreadsheet",
    ),
  );
  const order = quiet("More wins come first, then fewer attempts. Time plays no part.");
  visit.mount(
    "even",
    heading(
      html("bdi", {}, challenge.name ?? "Challenge"),
      `${boardName(challenge)} · ${state(challenge)}`,
    ),
    html(
      "div",
      { class: "stack" },
      !isHost && !challenge.closed && namePrompt(visit, me),
      roundsPanel(app, challenge, games),
      isHost && hostPanel(app, challenge),
    ),
    panel("Standings", {}, standings, order, controls),
  );
}

/** It needs no player, so any screen can show it. @type {import("../app.js").View} */
export async function showProjector(visit) {
  const path = `challenges/${visit.id("standings")}`;
  /** @type {[Challenge, Page<Entrant>]} */
  const [challenge, first] = await Promise.all([
    call("GET", path),
    call("GET", `${path}/standings`),
  ]);
  const standings = liveStandings(visit, challenge, first, {
    closed: (latest) => {
      byId("rules").textContent = state(latest);
    },
  });
  const title = heading(html("bdi", {}, challenge.name ?? "Standings"), state(challenge));
  const link = quiet(`Play at ${linkTo("challenge", challenge.id)}`);
  visit.mount("projector", title, standings, link);
}

/** @param {Challenge} challenge */
function state({ closed, closes_at, joinable }) {
  if (closed) return "Closed";
  return `${closes_at ? `Closes ${moment(closes_at)}` : "Open"}${joinable ? "" : ", to no new players"}`;
}

/** @param {import("../app.js").App} app @param {Challenge} challenge @param {GameSummary[]} games */
function roundsPanel(app, { id, rounds, closed }, games) {
  const byRound = new Map(games.map((game) => [game.round, game]));
  const numbers = Array.from({ length: rounds }, (_, index) => index + 1);
  const open = (/** @type {number} */ round) => () =>
    app.go(`challenge=${id}&round=${round}`, byRound.get(round)?.id);
  const next =
    !closed &&
    numbers.find((round) => (byRound.get(round)?.status ?? "in_progress") === "in_progress");
  const tiles = numbers.map((round) => {
    const game = byRound.get(round);
    const label = `Round ${round}: ${game ? progress(game) : "Not begun"}`;
    return button(round, open(round), {
      class: game?.status,
      "aria-label": label,
      title: label,
      disabled: closed && !game,
    });
  });
  return panel(
    count(rounds, "round"),
    {},
    next && actions(button(`Play round ${next}`, open(next), { class: "primary" })),
    (rounds > 1 || !next) && html("div", { class: "rounds" }, ...tiles),
  );
}
