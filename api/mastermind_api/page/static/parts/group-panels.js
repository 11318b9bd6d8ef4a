// Joining a group, inviting to it and leaving it, and what its owner can do.

import { offerSignIn } from "../dialogs/account.js";
import { confirmed } from "../dialogs/dialog.js";
import { linkTo, offer } from "../dialogs/share.js";
import { nullIf } from "../lib/api.js";
import { actions, button, form, html, inputOf, link, panel, quiet } from "../lib/dom.js";
import { nameField, playAs } from "./entry.js";
import { field, liveSwitch } from "./fields.js";

/** @typedef {import("../app.js").Visit} Visit */

/** @param {Group} group */
export function offerGroup({ id }) {
  const about = "Anyone with this link can see the group's table, and join.";
  offer("Invite to the group", about, linkTo("group", id), { scannable: true });
}

/** @param {Visit} visit @param {Group} group @param {Profile} me */
export function joinForm(visit, { id, joinable, can_manage }, me) {
  const { app } = visit;
  if (!joinable && !can_manage)
    return html("p", { class: "offer" }, "The owner lets no new members join.");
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
    html("p", {}, "Join, and break one code a day with this group."),
    html(
      "div",
      { class: "one-line" },
      nameField(!app.player.hasGivenName(me) && me.name),
      html("button", { class: "primary" }, "Join"),
    ),
    visit.note("join-status"),
  );
}

/** @param {Visit} visit @param {Group} group */
export function memberPanel(visit, { id, is_member, can_manage }) {
  async function leave() {
    const about = can_manage
      ? "You leave the table, and still own the group."
      : "You leave its table. Your games are kept, and count again if you come back.";
    if (await confirmed("Leave this group?", about, "Leave it"))
      await visit.act("member-status", () =>
        visit.app.player.call("DELETE", `groups/${id}/members/me`),
      );
  }
  return panel(
    "Points",
    {},
    html(
      "p",
      {},
      "A win gives 11 points, less its attempts. A loss gives none, so playing never costs. A game that ends after its date does not count.",
    ),
    visit.note("member-status"),
    actions(link("calendar", "Your calendar"), is_member && button("Leave", leave)),
  );
}

/** @param {Visit} visit @param {Group} group @param {string} note */
export const remover =
  (visit, { id, joinable }, note) =>
  /** @param {GroupRow} member */
  async ({ player_id, name }) => {
    const door = joinable
      ? " With the link they can join again, unless you let no new members in."
      : "";
    if (
      await confirmed(
        `Remove ${name}?`,
        `They leave the table, and keep their games.${door}`,
        "Remove",
      )
    )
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
    const about = "Its link and its table go for good. The members keep their games.";
    if (!(await confirmed("Delete this group?", about, "Delete it"))) return;
    await visit.act(note, async () => {
      await app.player.call("DELETE", path).catch(nullIf("group-not-found"));
      await app.go("groups");
    });
  }

  return panel(
    "You own this group",
    { id: "owner" },
    form(
      (typed) => change({ name: inputOf(typed, "title").value }),
      { class: "one-line" },
      field("The group's name", { name: "title", value: name, required: true, maxlength: 40 }).node,
      html("button", {}, "Rename"),
    ),
    liveSwitch("New members may join", joinable, (isOn) => change({ joinable: isOn })),
    visit.note(note),
    quiet(
      "To remove a member, choose their name. Only this browser knows that you are the owner, and browsers can forget.",
    ),
    actions(
      button("Get a link to keep", () => visit.act(note, () => offerSignIn(app, `group=${id}`))),
      button("Delete", remove),
    ),
  );
}
