// Joining a group, inviting to it and leaving it, and what its owner can do.

import { offerSignIn } from "../dialogs/account.js";
import { confirmed } from "../dialogs/dialog.js";
import { linkTo, offer } from "../dialogs/share.js";
import { nullIf } from "../lib/api.js";
import { POINTS_BEFORE_ATTEMPTS } from "../lib/daily.js";
import { actions, button, form, html, inputOf, link, panel, quiet } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { sentences } from "../lib/words.js";
import { nameField, playAs } from "./entry.js";
import { field, liveSwitch } from "./fields.js";

/** @typedef {import("../app.js").Visit} Visit */

/** @param {Group} group */
export function offerGroup({ id }) {
  const about = t("groupPanels.anyoneLinkCan");
  offer(t("groupPanels.inviteGroup"), about, linkTo("group", id), { scannable: true });
}

/** @param {Visit} visit @param {Group} group @param {Profile} me */
export function joinForm(visit, { id, joinable, can_manage }, me) {
  const { app } = visit;
  if (!joinable && !can_manage) return html("p", { class: "offer" }, t("common.ownerLetsNo"));
  /** @param {HTMLFormElement} typed */
  const join = (typed) =>
    visit.act("join-status", async () => {
      if (!(await playAs(app, inputOf(typed, "nickname").value))) return;
      await app.player.call("PUT", `groups/${id}/members/me`);
      await app.go("challenge=daily");
    });
  return form(
    join,
    { id: "entry", class: "panel" },
    html("p", {}, t("groupPanels.joinBreakOne")),
    html(
      "div",
      { class: "one-line" },
      nameField(!app.player.hasGivenName(me) && me.name),
      html("button", { class: "primary" }, t("menu.join")),
    ),
    visit.note("join-status"),
  );
}

/** @param {Visit} visit @param {Group} group */
export function memberPanel(visit, { id, is_member, can_manage }) {
  async function leave() {
    const about = can_manage ? t("groupPanels.youLeaveTable") : t("groupPanels.youLeaveTableYour");
    if (await confirmed(t("groupPanels.leaveThisGroup"), about, t("groupPanels.leaveIt")))
      await visit.act("member-status", () =>
        visit.app.player.call("DELETE", `groups/${id}/members/me`),
      );
  }
  return panel(
    t("common.points"),
    {},
    html("p", {}, t("groupPanels.winGivesPoints", { most: POINTS_BEFORE_ATTEMPTS })),
    visit.note("member-status"),
    actions(
      link("calendar", t("groupPanels.yourCalendar")),
      is_member && button(t("groupPanels.leave"), leave),
    ),
  );
}

/** @param {Visit} visit @param {Group} group @param {string} note */
export const remover =
  (visit, { id, joinable }, note) =>
  /** @param {GroupRow} member */
  async ({ player_id, name }) => {
    const about = sentences(
      t("groupPanels.theyLeaveTable"),
      joinable && t("groupPanels.linkTheyCan"),
    );
    if (await confirmed(t("common.removeQuestion", { name }), about, t("common.remove")))
      await visit.act(note, () =>
        visit.app.player.call("DELETE", `groups/${id}/members/${player_id}`),
      );
  };

/** @param {Visit} visit @param {Group} group */
export function ownerPanel(visit, { id, name, joinable }) {
  const [{ app }, path, note] = [visit, `groups/${id}`, "owner-status"];
  /** @param {object} body */
  const change = (body) => visit.act(note, () => app.player.call("PATCH", path, { body }));

  async function remove() {
    const about = t("groupPanels.linkTableGo");
    if (!(await confirmed(t("groupPanels.deleteThisGroup"), about, t("common.deleteIt")))) return;
    await visit.act(note, async () => {
      await app.player.call("DELETE", path).catch(nullIf("group-not-found"));
      await app.go("groups");
    });
  }

  return panel(
    t("groupPanels.youOwnGroup"),
    { id: "owner" },
    form(
      (typed) => change({ name: inputOf(typed, "title").value }),
      { class: "one-line" },
      field(t("common.groupName"), { name: "title", value: name, required: true, maxlength: 40 })
        .node,
      html("button", {}, t("common.rename")),
    ),
    liveSwitch(t("groupPanels.newMembersMay"), joinable, (isOn) => change({ joinable: isOn })),
    visit.note(note),
    quiet(t("groupPanels.removeMemberChoose")),
    actions(
      button(t("common.getLinkKeep"), () => visit.act(note, () => offerSignIn(app, `group=${id}`))),
      button(t("common.delete"), remove),
    ),
  );
}
