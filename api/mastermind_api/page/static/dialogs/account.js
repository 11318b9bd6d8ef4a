// The player's name and devices.

import { actions, button, form, html, statusLine } from "../lib/dom.js";
import { field } from "../parts/fields.js";
import { confirmed } from "./dialog.js";
import { linkTo, offer } from "./share.js";

/** @param {import("../app.js").App} app @param {Profile} me */
export function accountControls(app, me) {
  const status = statusLine({ id: "name-status" });
  const name = field("Your name, as others see it", {
    value: me.name,
    required: true,
    maxlength: 40,
    autocomplete: "nickname",
  });
  const attempt = (/** @type {() => Promise<void>} */ action) => () =>
    app.attempt(action, status.warn);

  async function rename() {
    status.say(`You are now ${(await app.player.rename(name.input.value)).name}.`);
  }

  async function addDevice() {
    const { token } = await app.player.call("POST", "players/me/tokens");
    const about =
      "Open this link there. Whoever has it can play as you, so send it only to yourself.";
    offer("Sign in on another device", about, linkTo("signin", token));
  }

  async function signOut() {
    const about = "Only this browser stays signed in, and links that you made stop working.";
    if (!(await confirmed("Sign out your other devices?", about, "Sign them out"))) return;
    await app.player.call("DELETE", "players/me/tokens");
    status.say("Your other devices are signed out.");
  }

  return [
    form(attempt(rename), { id: "name-form" }, name.node, html("button", {}, "Save")),
    actions(
      button("Sign in on another device", attempt(addDevice)),
      button("Sign out other devices", attempt(signOut)),
    ),
    status.node,
  ];
}
