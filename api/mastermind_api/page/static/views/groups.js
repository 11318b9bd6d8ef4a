// The player's groups, and making one: #groups.

import { randomKey } from "../lib/api.js";
import { POINTS_BEFORE_ATTEMPTS } from "../lib/daily.js";
import {
  actions,
  button,
  form,
  heading,
  html,
  inputOf,
  layout,
  link,
  panel,
  stack,
} from "../lib/dom.js";
import { isolated } from "../lib/isolates.js";
import { t } from "../lib/language.js";
import { membersOf } from "../lib/words.js";
import { nameField, playAs } from "../parts/entry.js";
import { field } from "../parts/fields.js";
import { offerGroup } from "../parts/group-panels.js";

const NOTE = "group-status";
const ROWS = 20;

/** @type {import("../app.js").View} */
export function showGroups(visit) {
  const [{ app }, key] = [visit, randomKey()];

  /** @param {HTMLFormElement} typed */
  const make = (typed) =>
    visit.act(NOTE, async () => {
      if (!(await playAs(app, inputOf(typed, "nickname").value))) return;
      // By its external id, a second try after a lost reply finds the group, under any name.
      const body = { name: inputOf(typed, "title").value, external_id: key };
      /** @type {Group} */
      const group = await app.player.call("POST", "groups", { body, key: randomKey() });
      await app.player.call("PUT", `groups/${group.id}/members/me`);
      await app.go(`group=${group.id}`);
      offerGroup(group);
    });

  /** @param {Group} group */
  function row({ id, name, member_count }) {
    const parts = [html("b", {}, isolated(name)), " ", html("span", {}, membersOf(member_count))];
    return html(
      "li",
      { "data-key": id },
      button(html("span", { class: "about" }, ...parts), () => app.go(`group=${id}`)),
    );
  }

  return async () => {
    /** @type {[Profile, List<Group>]} */
    const [me, { items, more }] = await Promise.all([
      app.player.profile(),
      visit.list("groups?", ROWS),
    ]);
    return () =>
      layout(
        "narrow",
        stack(
          heading(t("menu.groups"), t("groups.leagueDailyFriends")),
          items.length > 0 &&
            panel(
              t("groups.yourGroups"),
              {},
              html("ul", { class: "shelf" }, ...items.map(row)),
              actions(more()),
            ),
          form(
            make,
            { id: "new-group", class: "panel" },
            html("h2", {}, t("groups.makeAGroup")),
            html("p", {}, t("groups.everybodyPlaysSame", { most: POINTS_BEFORE_ATTEMPTS })),
            field(t("common.groupName"), { name: "title", required: true, maxlength: 40 }).node,
            nameField(!app.player.hasGivenName(me) && me.name),
            visit.note(NOTE),
            actions(html("button", { class: "primary" }, t("groups.makeIt"))),
          ),
          actions(link("calendar", t("groups.yourCalendarDailies"))),
        ),
      );
  };
}
