// A challenge's own page, for its players and its host: #contest=ID.

import { offerChallenge } from "../dialogs/share.js";
import { actions, button, heading, html, layout, link, panel, quiet, stack } from "../lib/dom.js";
import { numeral, t } from "../lib/language.js";
import { shownName, tellApart } from "../lib/names.js";
import { whyShutOut } from "../lib/refusals.js";
import { nextRound } from "../lib/rules.js";
import {
  boardName,
  challengeName,
  challengeState,
  isFriendly,
  progress,
  roundsOf,
  rulesOf,
} from "../lib/words.js";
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
      (!!you && tellApart([you, ...items])(you) !== shownName(you.name));
    const removed = can_manage && (await visit.list(`${path}/removed?`, ROWS));
    const way = can_manage && !closed ? await door.load(challenge) : null;
    results.follow(standings);
    const title = challengeName(challenge, me.id);
    const inviting = () => invitationPanel(standings, way, start(challenge));
    const hosting = () => removed && hostPanel(visit, standings, removed);
    if (isFriendly(challenge))
      return () =>
        layout(
          "even",
          heading(title, rulesOf(challenge), closingNotice(visit, challenge)),
          stack(
            placePanel(standings, null),
            isNewcomer
              ? entryForm(visit, challenge, me)
              : friendlyPanel(visit, challenge, games[0]),
            can_manage &&
              html(
                "details",
                {},
                html("summary", {}, t("contest.runContest")),
                stack(inviting(), hosting()),
              ),
          ),
          standings.entrant_count > 0 && results.draw(standings),
        );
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
          can_manage && inviting(),
          isNewcomer && entryForm(visit, challenge, me),
          !(can_manage && waiting) &&
            !isNewcomer &&
            roundsPanel(
              visit,
              standings,
              games,
              entry === "entered" && whoYouAre(visit, standings, me, isTaken),
            ),
          hosting(),
        ),
        results.draw(standings),
      );
  };
}

/** @param {Visit} visit @param {Challenge} challenge @param {number} round @param {GameSummary | undefined} game */
const openRound = (visit, { id, entry }, round, game) =>
  visit.act("rounds-status", async () => {
    if (!entry && !(await enterAsHost(visit.app, id))) return;
    await visit.app.go(`challenge=${id}&round=${round}`, game?.id);
  });

/** For one friend's code. @param {Visit} visit @param {Challenge} challenge @param {GameSummary | undefined} game The player's. */
function friendlyPanel(visit, challenge, game) {
  const { can_manage, can_start, can_enter } = challenge;
  const label = game && game.status !== "in_progress" ? t("common.review") : t("common.play");
  const invite = () => offerChallenge(challenge);
  const unplayed = can_manage ? t("contest.sendLinkSee") : t("common.canYouBreak");
  return panel(
    game ? progress(game) : unplayed,
    { id: "rounds" },
    !can_start && quiet(whyShutOut(challenge)),
    visit.note("rounds-status"),
    actions(
      can_enter && button(t("common.inviteAFriend"), invite, { class: can_manage && "primary" }),
      (game || can_start) &&
        button(label, () => openRound(visit, challenge, 1, game), {
          class: !can_manage && "primary",
        }),
    ),
  );
}

/** @param {Standings} standings @param {Awaited<ReturnType<Door["load"]>> | null} way @param {Element | null} start */
const invitationPanel = ({ challenge, entrant_count }, way, start) =>
  panel(
    t("contest.here", { count: entrant_count }),
    { id: "invitation" },
    way?.draw(),
    way?.warning(),
    actions(
      start,
      link(`standings=${challenge.id}`, t("contest.projector")),
      way && button(t("common.invitePlayers"), () => offerChallenge(challenge)),
    ),
  );

/** @param {Visit} visit @param {Standings} standings @param {GameSummary[]} games @param {import("../lib/dom.js").Child} aboutYou */
function roundsPanel(visit, { challenge, entrant_count }, games, aboutYou) {
  const { rounds, can_start, can_guess, waiting } = challenge;
  if (waiting && challenge.can_enter) {
    const about = quiet(t("contest.hereWaiting", { count: entrant_count }));
    return panel(t("contest.waitingHostStart"), { id: "rounds" }, aboutYou, about);
  }
  const byRound = new Map(games.map((game) => [game.round, game]));
  const numbers = Array.from({ length: rounds }, (_, index) => index + 1);
  const open = (/** @type {number} */ round) => () =>
    openRound(visit, challenge, round, byRound.get(round));
  const next = nextRound(challenge, games);
  const tiles = numbers.map((round) => {
    const game = byRound.get(round);
    const state =
      game?.status === "in_progress"
        ? t("round.open")
        : game
          ? progress(game)
          : t("common.notBegun");
    const label = t("round.state", { round, state });
    const attributes = { class: game?.status, "aria-label": label, title: label };
    return button(numeral(round), open(round), { ...attributes, disabled: !game && !can_start });
  });
  const isDone = can_guess && !next && games.length === rounds;
  return panel(
    roundsOf(rounds),
    { id: "rounds" },
    html(
      "p",
      { role: "status", class: "status" },
      isDone ? t("contest.youPlayedThem") : !can_start && whyShutOut(challenge),
    ),
    aboutYou,
    visit.note("rounds-status"),
    next &&
      actions(button(t("contest.playRound", { round: next }), open(next), { class: "primary" })),
    (rounds > 1 || !next) && html("div", { class: "rounds" }, ...tiles),
  );
}
