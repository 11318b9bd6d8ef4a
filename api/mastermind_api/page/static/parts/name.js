// Asks for a name, once, where it is about to show to others.

import { byId, form, html } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { t } from "../lib/language.js";
import { shownName } from "../lib/names.js";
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
  const name = field(t("name.prompt", { name: shownName(me.name) }), {
    required: true,
    maxlength: 40,
    autocomplete: "nickname",
  });
  const keep = iconButton("close", t("name.keepThatName"), () => {
    player.keepName(me);
    return visit.refresh();
  });
  return form(
    () => visit.act("name-prompt-status", () => saveTypedName(visit.app)),
    { id: "name-prompt" },
    name.node,
    html("button", { class: "primary" }, t("common.save")),
    keep,
    visit.note("name-prompt-status"),
  );
}
