// A duel that waits for its second player.

import { newDuel } from "../dialogs/setup.js";
import { copyBox, linkTo } from "../dialogs/share.js";
import { actions, button, form, heading, html, layout, panel, quiet, stack } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { clockOf, nameOf, rulesOf, sentences } from "../lib/words.js";
import { isLocal, onlyHere } from "./door.js";
import { callOff } from "./duel-state.js";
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
      ? sent(visit, duel, me, picture())
      : duel.can_join && received(visit, duel, me, choice);
    const shown = own || quiet(t("invitation.rematchNotBegun"));
    return layout("narrow", stack(heading(t("menu.duel"), rulesOf(duel)), shown));
  };
}

/** @param {Duel} duel */
const aboutTime = (duel) =>
  clockOf(duel)
    ? t("invitation.fromMomentAccepted", { clock: clockOf(duel) })
    : t("invitation.thereNoClock");

/** @param {Visit} visit @param {Duel} duel */
const callOffAndLeave = (visit, duel) =>
  visit.act(NOTE, async () => {
    await callOff(visit, duel);
    await visit.app.go(duel.previous_id ? `duel=${duel.previous_id}` : "games");
  });

/** @param {Visit} visit @param {Duel} duel @param {Profile} me @param {HTMLElement | null} picture */
function sent(visit, duel, me, picture) {
  const [{ app }, guest] = [visit, duel.players[1]];
  /** Whoever gets the link will see the name. @param {string} text */
  function say(text) {
    visit.say("share-status", text);
    visit.act(NOTE, () => saveTypedName(app));
  }
  const { box, copy } = copyBox(t("invitation.theInvitation"), linkTo("duel", duel.id), say);
  const withdraw = button(t("invitation.withdraw"), () => callOffAndLeave(visit, duel));
  return panel(
    guest ? t("invitation.waitingFor", { name: nameOf(guest) }) : t("invitation.waitingOpponent"),
    { id: "invitation" },
    html("p", {}, t("invitation.letThemScan")),
    picture,
    isLocal() && html("p", { class: "offer" }, onlyHere()),
    namePrompt(visit, me),
    box,
    visit.note("share-status"),
    visit.note(NOTE),
    actions(copy, withdraw, guest && button(t("common.newDuel"), () => newDuel(app))),
    quiet(sentences(aboutTime(duel), t("invitation.keepSiteOpen"))),
  );
}

/** @param {Visit} visit @param {Duel} duel @param {Profile} me @param {CodeChoice} choice */
function received(visit, duel, me, choice) {
  const join = () =>
    visit.act(NOTE, async () => {
      const body = { code: choice.code };
      await saveTypedName(visit.app);
      await visit.app.player.call("POST", `duels/${duel.id}/join`, { body });
    });
  const decline =
    duel.previous_id && button(t("rematch.decline"), () => callOffAndLeave(visit, duel));
  const answers = actions(html("button", { class: "primary" }, t("invitation.accept")), decline);
  return panel(
    t("invitation.invitesYou", { name: nameOf(duel.players[0]) }),
    { id: "invitation" },
    html("p", {}, sentences(t("invitation.eachYouBreaks"), aboutTime(duel))),
    namePrompt(visit, me),
    form(join, { class: "stack" }, choice.draw(duel), visit.note(NOTE), answers),
  );
}
