// Asks for a name, once, where it is about to show to others.

import { actions, button, form, html } from "../lib/dom.js";
import { field } from "./fields.js";

/** @param {import("../app.js").Visit} visit @param {Profile} me */
export function namePrompt(visit, me) {
  const { player } = visit.app;
  if (!player.needsName(me)) return null;
  const name = field(`Others see you as ${me.name}. What is your name?`, {
    required: true,
    maxlength: 40,
    autocomplete: "nickname",
    oninput: ({ target }) => Object.assign(player, { typedName: target.value }),
  });
  const keep = button("Keep that name", () => {
    player.keepName(me);
    return visit.refresh();
  });
  return form(
    () => visit.act("name-prompt-status", () => player.saveTypedName()),
    { class: "panel", id: "name-prompt" },
    name.node,
    visit.note("name-prompt-status"),
    actions(html("button", { class: "primary" }, "Use my name"), keep),
  );
}
