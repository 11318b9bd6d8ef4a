// Asks for a name, once, where it is about to show to others.

import { actions, button, form, html, statusLine } from "../lib/dom.js";
import { field } from "./fields.js";

/** @param {import("../app.js").Visit} visit @param {Profile} me */
export function namePrompt({ app, signal }, me) {
  if (!app.player.needsName(me)) return null;
  const status = statusLine();
  const name = field(`Others see you as ${me.name}. What is your name?`, {
    required: true,
    maxlength: 40,
    autocomplete: "nickname",
  });
  const keep = button("Keep that name", () => {
    app.player.keepName(me);
    prompt.remove();
  });
  const prompt = form(
    () => app.attempt(() => app.player.rename(name.input.value), status.warn),
    { class: "panel", id: "name-prompt" },
    name.node,
    status.node,
    actions(html("button", { class: "primary" }, "Use my name"), keep),
  );
  app.player.addEventListener("rename", () => prompt.remove(), { signal });
  return prompt;
}
