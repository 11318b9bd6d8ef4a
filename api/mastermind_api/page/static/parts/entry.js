// Entering a contest or a group. Nobody is entered without asking, and nobody takes over another's player.

import { asked, openForm } from "../dialogs/dialog.js";
import { actions, button, form, html, inputOf, stack } from "../lib/dom.js";
import { isolated } from "../lib/isolates.js";
import { rich, t } from "../lib/language.js";
import { isSameName, shownName, tagged } from "../lib/names.js";
import { clockOf, isFriendly } from "../lib/words.js";
import { field } from "./fields.js";

const NOTE = "entry-status";

/** @typedef {import("../app.js").App} App */
/** @typedef {import("../app.js").Visit} Visit */

/** @param {string | false | null} name */
export const nameField = (name) =>
  field(t("entry.yourName"), {
    name: "nickname",
    value: name,
    required: true,
    maxlength: 40,
    autocomplete: "nickname",
  }).node;

/**
 * Makes the browser's player one of this name. Gives false if they thought better of it.
 * @param {App} app @param {string} name @param {string | null} entryName Their name in a contest.
 */
export async function playAs(app, name, entryName = null) {
  const me = await app.player.profile();
  if ([me.name, entryName ?? ""].some((known) => isSameName(known, name))) return true;
  if (entryName || !app.player.hasGivenName(me))
    return settleWhoPlays(app, entryName ?? me.name, name);
  await app.player.rename(name);
  return true;
}

/** Gives false if the player thought better of it. @param {App} app @param {string} id @param {string} name */
export async function enterAs(app, id, name) {
  const [{ player }, path] = [app, `challenges/${id}`];
  if (!(await playAs(app, name, (await player.call("GET", path)).entry_name))) return false;
  /** @type {Challenge} */
  const { entry, waiting, can_manage } = await player.call("GET", path);
  if (!can_manage && (!entry || waiting))
    await player.call("PUT", `${path}/players/me`, { body: { name } });
  return true;
}

/** @param {App} app @param {string} known @param {string} typed */
async function settleWhoPlays(app, known, typed) {
  const name = shownName(known);
  const answers = [t("entry.no", { name: isolated(typed) }), t("entry.yes", { name })];
  const about = t("entry.lastPlayed", { name });
  const answer = await asked(t("entry.areYou", { name }), about, answers);
  if (answer === answers[0]) {
    await app.player.switchTo(typed);
    app.playing = null;
  }
  return !!answer;
}

/** A host who plays too is asked for a name, if they have none. False if they must do that first. @param {App} app @param {string} id */
export async function enterAsHost(app, id) {
  const enter = () => app.player.call("PUT", `challenges/${id}/players/me`);
  if (!app.player.hasGivenName(await app.player.profile())) return enter().then(() => true);
  openForm(app, t("entry.playToo"), [nameField(false)], t("common.play"), async (typed) => {
    await app.player.rename(inputOf(typed, "nickname").value);
    await enter();
    await app.go(`challenge=${id}&round=1`);
  });
  return false;
}

/** For somebody who has not entered. @param {Visit} visit @param {Challenge} challenge @param {Profile} me */
export function entryForm(visit, challenge, me) {
  const { app } = visit;
  /** @param {HTMLFormElement} typed */
  const join = (typed) =>
    visit.act(NOTE, async () => {
      const isIn = await enterAs(app, challenge.id, inputOf(typed, "nickname").value);
      // A clock starts only when the player asks for the round.
      if (isIn && !challenge.waiting && !clockOf(challenge))
        await app.go(`challenge=${challenge.id}&round=1`);
    });
  const title = challenge.waiting ? t("entry.joinThisContest") : t("entry.startedJoin");
  return form(
    join,
    { id: "entry", class: "panel" },
    html("h2", {}, isFriendly(challenge) ? t("common.canYouBreak") : title),
    nameField(!app.player.hasGivenName(me) && me.name),
    visit.note(NOTE),
    actions(
      html(
        "button",
        { class: "primary" },
        isFriendly(challenge) ? t("common.play") : t("menu.join"),
      ),
    ),
  );
}

/**
 * A player who cannot see every name is always shown their tag, as the host may see it.
 * @param {Visit} visit @param {Standings} standings @param {Profile} me @param {boolean} isTaken
 */
export function whoYouAre({ app }, { challenge, hidden, next }, me, isTaken) {
  const { id, entry_name, waiting, closed, can_manage, joinable } = challenge;
  const you = { player_id: me.id, name: entry_name ?? me.name };
  const name = html("b", {}, isTaken || hidden || next ? tagged(you) : shownName(you.name));
  /** @param {string} title @param {string} label @param {(name: string) => Promise<unknown>} act */
  const askName = (title, label, act) => () =>
    openForm(app, title, [nameField(false)], label, async (typed) => {
      await act(inputOf(typed, "nickname").value);
      await app.refresh();
    });
  const rename = askName(t("entry.yourNameContest"), t("common.save"), (name) =>
    app.player.call("PUT", `challenges/${id}/players/me`, { body: { name } }),
  );
  const handOn = askName(t("entry.joinSomebodyElse"), t("menu.join"), async (name) => {
    await app.player.switchTo(name);
    app.playing = null;
    await enterAs(app, id, name);
  });
  const text = isTaken ? rich("entry.anotherPlayerYour", { name }) : rich("entry.you", { name });
  return stack(
    html("p", { id: "you-are", class: isTaken && "offer" }, ...text),
    !closed &&
      !can_manage &&
      actions(
        waiting && button(t("entry.changeMyName"), rename),
        joinable && button(t("entry.not", { name: shownName(you.name) }), handOn),
      ),
  );
}
