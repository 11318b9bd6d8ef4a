// A duel, for its players and for whoever has its link: #duel=ID.

import { openForm } from "../dialogs/dialog.js";
import { copyBox, linkTo } from "../dialogs/share.js";
import { call, nullIf } from "../lib/api.js";
import {
  actions,
  button,
  fill,
  form,
  heading,
  html,
  panel,
  quiet,
  statusLine,
} from "../lib/dom.js";
import { follow } from "../lib/live.js";
import { boardName, count, describeOutcome, duelOutcome, nameOf, spelt } from "../lib/words.js";
import { Board } from "../parts/board.js";
import { codeField } from "../parts/fields.js";
import { helpPanel } from "../parts/help.js";
import { namePrompt } from "../parts/name.js";
import { reviewPanel } from "../parts/review.js";
import { Table } from "../parts/table.js";

/** @typedef {import("../app.js").Visit} Visit */
/** @typedef {(duel: Duel) => void} Update */

/** @param {Visit} visit */
export async function showDuel(visit) {
  const [{ app, signal }, path, trouble] = [visit, `duels/${visit.id("duel")}`, statusLine()];
  const me = await app.player.identify();
  /** @type {Duel} */
  const first = await app.player.call("GET", path);
  const update = await (first.status === "waiting" ? mountWaiting : mountPlay)(
    visit,
    me,
    first,
    trouble.node,
  );

  /** @param {Duel} duel */
  function show(duel) {
    update(duel);
    return duel.rematch_id === null;
  }

  const load = () => call("GET", path);
  if (show(first)) follow({ path, event: "duel", load, show, report: trouble.warn }, signal);
}

/** @param {Duel} duel */
const codeChoice = (duel) =>
  codeField(`Your code for them: ${duel.code_size} of ${[...duel.colors].join(" ")}`);

/** @param {Duel} duel */
const rulesOf = (duel) =>
  boardName(duel) + (duel.max_attempts ? `, ${count(duel.max_attempts, "attempt")}` : "");

/** @param {Visit} visit @param {Profile} me @param {Duel} duel @param {Node} trouble @returns {Promise<Update>} */
async function mountWaiting(visit, me, duel, trouble) {
  const [{ app }, path, status] = [visit, `duels/${duel.id}`, statusLine()];
  const [maker, guest] = duel.players;

  function invitation() {
    const { nodes, copy } = copyBox("The invitation", linkTo("duel", duel.id));
    const withdraw = () =>
      app.attempt(async () => {
        await app.player.call("DELETE", path).catch(nullIf("duel-not-found"));
        await app.go("games");
      }, status.warn);
    return panel(
      guest ? `Waiting for ${nameOf(guest)}` : "Waiting for an opponent",
      {},
      html("p", {}, "Send them this link. Both games start when they accept."),
      ...nodes,
      status.node,
      actions(copy, button("Withdraw", withdraw)),
    );
  }

  function acceptance() {
    const code = codeChoice(duel);
    const join = () =>
      app.attempt(async () => {
        await app.player.call("POST", `${path}/join`, { body: { code: code.input.value } });
        await app.show();
      }, status.warn);
    const accept = actions(html("button", { class: "primary" }, "Accept"));
    return panel(
      `${nameOf(maker)} invites you`,
      {},
      html(
        "p",
        {},
        "Each of you breaks the other's code. Fewer attempts win, and there is no clock.",
      ),
      form(join, { class: "stack" }, code.node, status.node, accept),
    );
  }

  const isForOthers = guest && !duel.you;
  const main =
    maker.player_id === me.id
      ? invitation()
      : isForOthers
        ? quiet("This rematch has not begun yet.")
        : acceptance();
  const parts = [
    heading("Duel", rulesOf(duel)),
    !isForOthers && namePrompt(visit, me),
    main,
    trouble,
  ];
  visit.mount("narrow", html("div", { class: "stack" }, ...parts));
  return (latest) => latest.status === "waiting" || app.show();
}

/** @param {Visit} visit @param {Profile} me @param {Duel} first @param {Node} trouble @returns {Promise<Update>} */
async function mountPlay(visit, me, first, trouble) {
  const { app } = visit;
  const place = first.players.findIndex((player) => player.player_id === me.id);
  const [result, review] = [
    html("div", { class: "stack duel-result" }),
    html("div", { class: "stack" }),
  ];
  const giveUp = button("Give up", () => table?.giveUp());

  /** @param {Game} game */
  function played(game) {
    giveUp.hidden = game.status !== "in_progress";
    if (giveUp.hidden)
      fill(review, html("p", { id: "outcome" }, describeOutcome(game)), reviewPanel(app, game));
  }

  const own = first.you?.game_id && (await call("GET", `games/${first.you.game_id}`));
  const table = own ? new Table(visit, own, played) : null;
  const sides = first.players.map((_, at) => (table && at === place ? null : watchedSide()));
  const watched = sides.flatMap((side) => (side ? [side.node] : []));
  const chosen = first.you?.code && quiet(`Your code for them is ${spelt(first.you.code, first)}.`);
  const title = heading("Duel", rulesOf(first));
  if (table) {
    const side = [
      namePrompt(visit, me),
      ...watched,
      chosen,
      trouble,
      review,
      actions(giveUp),
      helpPanel(first),
    ];
    const board = html("section", { "aria-labelledby": "title" }, title, table.node);
    visit.mount("", result, board, html("div", { class: "stack side" }, ...side));
    table.start();
  } else {
    visit.mount("even", title, result, ...watched, trouble);
  }

  let shown = "";
  return (duel) => {
    for (const [at, side] of sides.entries()) side?.update(duel.players[at]);
    const mine = duel.players[place]?.game;
    if (mine && (mine.attempts !== table?.game.attempts || mine.status !== table.game.status))
      table?.catchUp();
    const news = JSON.stringify([duel.status, duel.rematch_id, duel.players.map(nameOf)]);
    if (duel.status !== "finished" || news === shown) return;
    fill(result, resultOf(app, me, duel)).scrollIntoView({ block: "nearest" });
    shown = news;
  };
}

function watchedSide() {
  const [name, state, board] = [html("h2"), html("p", { role: "status" }), new Board()];
  const node = html(
    "section",
    { class: "watched" },
    html("div", { class: "heading" }, name, state),
    board.node,
  );

  /** @param {Duellist} player */
  function update(player) {
    const { game } = player;
    fill(name, html("bdi", {}, nameOf(player)));
    const text = !game
      ? "This game is gone."
      : game.status === "in_progress"
        ? "Playing"
        : describeOutcome(game);
    if (state.textContent !== text) fill(state, text);
    board.node.hidden = !game;
    if (game) board.draw(game);
  }

  return { node, update };
}

/** @param {import("../app.js").App} app @param {Profile} me @param {Duel} duel */
function resultOf(app, me, duel) {
  const isSeated = duel.players.some((player) => player.player_id === me.id);
  const canRematch = isSeated && duel.players.every((player) => player.player_id);
  const tally = duel.players.flatMap((player, at) => [
    at ? " · " : "",
    html("bdi", {}, nameOf(player)),
    `: ${count(player.wins, "win")}`,
  ]);

  function rematch() {
    const code = codeChoice(duel);
    openForm(app, "Rematch", [code.node], "Play", async () => {
      const body = { code: code.input.value };
      await app.go(
        `duel=${(await app.player.call("POST", `duels/${duel.id}/rematch`, { body })).id}`,
      );
    });
  }

  const next = duel.rematch_id
    ? html(
        "a",
        { href: `#duel=${duel.rematch_id}`, class: "primary" },
        "A rematch was offered: go to it",
      )
    : canRematch && button("Rematch", rematch, { class: "primary" });
  return panel(
    duelOutcome(duel, me.id),
    { id: "result", role: "status" },
    html("p", {}, ...tally),
    actions(next),
  );
}
