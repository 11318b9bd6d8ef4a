// A sign-in link: #link=TOKEN, which works once, and may name a `contest` or a `group` to go on to.

import { call, isError } from "../lib/api.js";
import { button } from "../lib/dom.js";
import { profileOf } from "../lib/player.js";
import { notice } from "./notice.js";

/** @type {import("../app.js").View} */
export function showSignIn(visit) {
  const { app } = visit;
  const address = new URLSearchParams(history.state?.signIn ?? visit.address);
  const token = address.get("link")?.replace(/[^!-~]/g, "") || "none";
  const kind = ["contest", "group"].find((name) => address.has(name));
  const onward = kind ? `${kind}=${encodeURIComponent(address.get(kind) ?? "")}` : "";
  const goOn = (/** @type {string} */ label) => button(label, () => visit.redirect(onward));
  const next = kind ? `Open the ${kind}` : "Play";
  let [hasAgreed, hasSignedIn] = [false, false];
  /** @type {Promise<import("../lib/screen.js").Draw> | null} */
  let signingIn = null;
  // The token moves out of sight and out of bookmarks, to where a reload still finds it.
  history.replaceState({ signIn: String(address) }, "", "#link");

  function deadLink() {
    const text =
      "It has been used already, has expired, was signed out, or is cut short. " +
      "Make a new one under Account, on a device that is signed in.";
    return notice("This link does not work", text, goOn("Go on"));
  }

  async function signIn() {
    let name = "";
    try {
      if (!hasSignedIn) await app.player.signIn(token);
      hasSignedIn = true;
      ({ name } = await app.player.profile());
    } catch (failure) {
      if (isError(failure, "invalid-token")) return deadLink;
      signingIn = null;
      throw failure;
    }
    app.playing = null;
    visit.settle(onward);
    const spent = "The link is now used up. You can make another under Account.";
    return () => notice("Signed in", `You now play here as ${name}. ${spent}`, goOn(next));
  }

  /** @param {Profile} leaving @param {Profile} arriving */
  function question(leaving, arriving) {
    const text =
      `This browser plays as ${leaving.name}, who has games of their own. They are not merged: ` +
      `to keep them within reach, first make a sign-in link for ${leaving.name}, under Account.`;
    const agree = () => {
      hasAgreed = true;
      return visit.refresh();
    };
    const replace = button(`Switch to ${arriving.name}`, agree, { class: "primary" });
    return notice(`Sign in as ${arriving.name}?`, text, replace, goOn(`Stay ${leaving.name}`));
  }

  return async () => {
    if (signingIn) return signingIn;
    const present = app.player.token;
    const [arriving, leaving] = await Promise.all([
      profileOf(token),
      present && profileOf(present),
    ]);
    // This browser itself may have spent the link, and lost the reply.
    if (!arriving && (hasSignedIn || app.player.isExchanging(token))) signingIn ??= signIn();
    if (!arriving) return signingIn ?? deadLink;
    if (leaving && leaving.id === arriving.id && !hasSignedIn) {
      const text = `You play here as ${arriving.name} already. The link is still good for another device.`;
      return signingIn ?? (() => notice("Signed in", text, goOn(next)));
    }
    if (leaving && !hasAgreed && !hasSignedIn && (await hasAnything(present ?? "")))
      return () => question(leaving, arriving);
    signingIn ??= signIn();
    return signingIn;
  };
}

/** The untouched game that a first visit starts does not count. @param {string} token */
async function hasAnything(token) {
  const [games, ...others] = await Promise.all(
    ["games", "duels", "challenges"].map((path) => call("GET", `${path}?limit=10`, { token })),
  );
  const isBegun = (/** @type {GameSummary} */ game) => game.attempts > 0 || game.challenge;
  return games.next || games.items.some(isBegun) || others.some(({ items }) => items.length > 0);
}
