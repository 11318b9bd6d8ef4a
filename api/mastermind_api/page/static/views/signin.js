// A link from another device: #signin=TOKEN.

import { call } from "../lib/api.js";
import { button } from "../lib/dom.js";
import { profileOf } from "../lib/player.js";
import { showNotice } from "./notice.js";

/** @type {import("../app.js").View} */
export async function showSignIn(visit) {
  const [{ app }, token] = [visit, visit.id("signin")];
  visit.settle(""); // At once, so that the token stays out of sight and out of bookmarks.
  const home = (/** @type {string} */ label) => button(label, () => app.show());

  /** @param {Profile} arriving */
  function signIn(arriving) {
    app.player.become(token);
    showNotice(visit, "Signed in", `You now play here as ${arriving.name}.`, home("Play"));
  }

  async function check() {
    const arriving = await profileOf(token);
    if (!arriving) {
      const text = "It is cut short, or was signed out. Make a new one on your other device.";
      return showNotice(visit, "This link does not work", text, home("Back to my game"));
    }
    const present = app.player.token;
    const leaving = present && (await profileOf(present));
    if (!leaving || leaving.id === arriving.id || !(await hasAnything(present)))
      return signIn(arriving);
    const text =
      `This browser plays as ${leaving.name}, who has games of their own. They are not merged: ` +
      `to keep them within reach, first make a sign-in link for ${leaving.name}, under Stats.`;
    const replace = button(`Switch to ${arriving.name}`, () => signIn(arriving), {
      class: "primary",
    });
    showNotice(visit, `Sign in as ${arriving.name}?`, text, replace, home(`Stay ${leaving.name}`));
  }

  // The address no longer holds the token, so trying again cannot be left to a reload.
  /** @returns {Promise<unknown>} */
  const attempt = () =>
    app.attempt(check, (text) =>
      showNotice(visit, "Not signed in", text, button("Try again", attempt)),
    );
  await attempt();
}

/** @param {string} token */
async function hasAnything(token) {
  const lists = ["games", "duels", "challenges"].map((path) =>
    call("GET", `${path}?limit=1`, { token }),
  );
  return (await Promise.all(lists)).some(({ items }) => items.length > 0);
}
