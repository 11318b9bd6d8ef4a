// Asks for a name, once, where it is about to show to others.

import { actions, button, byId, form, html } from "../lib/dom.js";
import { field } from "./fields.js";

/** For the prompt's own button, and one beside it that goes on. @param {import("../app.js").App} app */
export async function saveTypedName({ player }) {
  const name = byId("name-prompt")?.querySelector("input")?.value;
  if (name) await player.rename(name);
}

/** @param {import("../app.js").Visit} visit @param {Profile} me */
export function namePrompt(visit, me) {
  const { player } = visit.app;
  if (!player.needsName(me)) return null;
  const name = field(`Others see you as ${me.name}. What is your name?`, {
    required: true,
    maxlength: 40,
    autocomplete: "nickname",
  });
  const keep = button("Keep that name", () => {
    player.keepName(me);
    return visit.refresh();
  });
  return form(
    () => visit.act("name-prompt-status", () => saveTypedName(visit.app)),
    { class: "panel", id: "name-prompt" },
    name.node,
    visit.note("name-prompt-status"),
    actions(html("button", { class: "primary" }, "Use my name"), keep),
  );
}
