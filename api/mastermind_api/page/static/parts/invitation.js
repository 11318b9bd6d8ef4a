// A duel that waits for its second player.

import { copyBox, linkTo } from "../dialogs/share.js";
import { nullIf } from "../lib/api.js";
import { actions, button, form, heading, html, layout, panel, quiet, stack } from "../lib/dom.js";
import { clockOf, nameOf, rulesOf } from "../lib/words.js";
import { codeField, codeIn } from "./fields.js";
import { namePrompt } from "./name.js";

const NOTE = "invitation-status";

/** @typedef {import("../app.js").Visit} Visit */

/** @param {Visit} visit @param {Duel} duel @param {Profile} me */
export function invitation(visit, duel, me) {
  const draw = duel.can_withdraw ? sent : duel.can_join ? received : null;
  const parts = draw
    ? [namePrompt(visit, me), draw(visit, duel)]
    : [quiet("This rematch has not begun yet.")];
  return layout("narrow", stack(heading("Duel", rulesOf(duel)), ...parts));
}

/** @param {Duel} duel */
const aboutTime = (duel) =>
  clockOf(duel)
    ? `From the moment it is accepted, you each have ${clockOf(duel)}. Running out loses your game.`
    : "There is no clock.";

/** @param {Visit} visit @param {Duel} duel */
function sent(visit, duel) {
  const [{ app }, { id, previous_id }, guest] = [visit, duel, duel.players[1]];
  const say = (/** @type {string} */ text) => visit.say("share-status", text);
  const { box, copy } = copyBox("The invitation", linkTo("duel", id), say);
  const withdraw = () =>
    visit.act(NOTE, async () => {
      await app.player.call("DELETE", `duels/${id}`).catch(nullIf("duel-not-found"));
      await app.go(previous_id ? `duel=${previous_id}` : "games");
    });
  return panel(
    guest ? `Waiting for ${nameOf(guest)}` : "Waiting for an opponent",
    { id: "invitation" },
    html("p", {}, `Send them this link. Both games start when they accept. ${aboutTime(duel)}`),
    box,
    visit.note("share-status"),
    visit.note(NOTE),
    actions(copy, button("Withdraw", withdraw)),
  );
}

/** @param {Visit} visit @param {Duel} duel */
function received(visit, duel) {
  /** @param {HTMLFormElement} form */
  const join = (form) =>
    visit.act(NOTE, () =>
      visit.app.player.call("POST", `duels/${duel.id}/join`, {
        body: { code: codeIn(form, duel) },
      }),
    );
  const accept = actions(html("button", { class: "primary" }, "Accept"));
  return panel(
    `${nameOf(duel.players[0])} invites you`,
    { id: "invitation" },
    html(
      "p",
      {},
      `Each of you breaks the other's code, and fewer attempts win. ${aboutTime(duel)}`,
    ),
    form(join, { class: "stack" }, codeField(duel), visit.note(NOTE), accept),
  );
}
