// A duel that waits for its second player.

import { newDuel } from "../dialogs/setup.js";
import { copyBox, linkTo } from "../dialogs/share.js";
import { nullIf } from "../lib/api.js";
import { actions, button, form, heading, html, layout, panel, quiet, stack } from "../lib/dom.js";
import { clockOf, nameOf, rulesOf } from "../lib/words.js";
import { namePrompt, saveTypedName } from "./name.js";
import { qrCode } from "./qr.js";

const NOTE = "invitation-status";

/** @typedef {import("../app.js").Visit} Visit */

/** @typedef {import("./code-choice.js").CodeChoice} CodeChoice */

/** Gives its drawing. @param {Visit} visit @param {Duel} duel @param {Profile} me @param {CodeChoice} choice */
export async function invitation(visit, duel, me, choice) {
  const picture = duel.can_withdraw && (await qrCode(linkTo("duel", duel.id)));
  return () => {
    const own = picture
      ? sent(visit, duel, picture())
      : duel.can_join && received(visit, duel, choice);
    const parts = own ? [namePrompt(visit, me), own] : [quiet("This rematch has not begun yet.")];
    return layout("narrow", stack(heading("Duel", rulesOf(duel)), ...parts));
  };
}

/** @param {Duel} duel */
const aboutTime = (duel) =>
  clockOf(duel)
    ? `From the moment it is accepted, you each have ${clockOf(duel)}. Running out loses your game.`
    : "There is no clock.";

/** @param {Visit} visit @param {Duel} duel @param {HTMLElement | null} picture */
function sent(visit, duel, picture) {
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
    html("p", {}, "Let them scan this, or send them the link."),
    picture,
    box,
    visit.note("share-status"),
    visit.note(NOTE),
    actions(copy, button("Withdraw", withdraw), guest && button("New duel", () => newDuel(app))),
    quiet(`${aboutTime(duel)} Keep this site open in a tab, and it tells you when they accept.`),
  );
}

/** @param {Visit} visit @param {Duel} duel @param {CodeChoice} choice */
function received(visit, duel, choice) {
  const join = () =>
    visit.act(NOTE, async () => {
      const body = { code: choice.code };
      await saveTypedName(visit.app);
      await visit.app.player.call("POST", `duels/${duel.id}/join`, { body });
    });
  const accept = actions(html("button", { class: "primary" }, "Accept"));
  return panel(
    `${nameOf(duel.players[0])} invites you`,
    { id: "invitation" },
    html(
      "p",
      {},
      `Each of you breaks the other's code, and fewer attempts win. ${aboutTime(duel)}`,
    ),
    form(join, { class: "stack" }, choice.draw(duel), visit.note(NOTE), accept),
  );
}
