// The player's name and devices.

import { actions, button, form, html, inputOf, quiet, stack } from "../lib/dom.js";
import { field } from "../parts/fields.js";
import { confirmed, openScreen } from "./dialog.js";
import { linkTo, offer } from "./share.js";

const NOTE = "name-status";
const DAY_SECONDS = 24 * 3600;

/** Makes a link that signs in once. @param {import("../app.js").App} app @param {string} onward The address to which it then leads, for a host or an owner. */
export async function offerSignIn(app, onward = "") {
  const body = { expires_in: onward ? null : DAY_SECONDS };
  const { token } = await app.player.call("POST", "players/me/tokens", { body });
  const secret = "It works once. Whoever has it can play as you, so share it with nobody.";
  if (!onward)
    return offer(
      "Sign in on another device",
      `Scan this there, or open the link, within a day. ${secret}`,
      linkTo("link", token),
      { scannable: true },
    );
  const about = `Save this link. It puts you in charge again in any browser. ${secret}`;
  offer("A link to keep", about, `${linkTo("link", token)}&${onward}`);
}

/** @param {import("../app.js").App} app */
export function showAccount(app) {
  openScreen(app, "Account", (screen) => async () => {
    const me = await app.player.profile();
    return () => stack(...accountControls(screen, me));
  });
}

/** @param {import("../lib/screen.js").Screen} screen @param {Profile} me */
function accountControls(screen, me) {
  const { app } = screen;
  const name = field("Your name, as others see it", {
    name: "nickname",
    value: me.name,
    required: true,
    maxlength: 40,
    autocomplete: "nickname",
  });

  /** @param {HTMLFormElement} form */
  const rename = (form) =>
    screen.act(NOTE, async () => {
      const { name } = await app.player.rename(inputOf(form, "nickname").value);
      screen.say(NOTE, `You are now ${name}.`);
    });

  async function signOutOthers() {
    const about = "Only this browser stays signed in, and every link that you made stops working.";
    if (!(await confirmed("Sign out your other devices?", about, "Sign them out"))) return;
    await screen.act(NOTE, async () => {
      await app.player.signOutOthers();
      screen.say(NOTE, "Your other devices are signed out.");
    });
  }

  async function signOut() {
    const about =
      me.token_count > 1
        ? "To sign in again you will need a link from another device, or a host's link that you kept."
        : `This is your only way in. Unless you first sign in on another device, you lose ${me.name}, with all their games and contests.`;
    if (!(await confirmed("Sign out of this device?", about, "Sign out"))) return;
    await screen.act(NOTE, async () => {
      await app.player.signOut();
      await app.go("");
    });
  }

  return [
    form(rename, { class: "one-line" }, name.node, html("button", {}, "Save")),
    html("h3", {}, "Devices"),
    quiet("There is no password. This browser remembers you, and a link signs in another."),
    actions(
      button("Sign in on another device", () => screen.act(NOTE, () => offerSignIn(app))),
      button("Sign out other devices", signOutOthers),
      button("Sign out of this device", signOut),
    ),
    screen.note(NOTE),
  ];
}
