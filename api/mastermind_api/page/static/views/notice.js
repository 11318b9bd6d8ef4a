// What the page shows in the place of a view that cannot be had.

import { ApiError, isError } from "../lib/api.js";
import { actions, button, html, layout, link } from "../lib/dom.js";
import { refusal } from "../lib/refusals.js";

/** @typedef {import("../app.js").Visit} Visit */

/** @type {Record<string, string>} */
const MISSING = {
  "game-not-found": "No such game",
  "challenge-not-found": "No such challenge",
  "duel-not-found": "No such duel",
  "group-not-found": "No such group",
};

/** @param {string} title @param {string} text @param {import("../lib/dom.js").Child[]} ways */
export function notice(title, text, ...ways) {
  const parts = [
    html("h2", { id: "title" }, title),
    html("p", { id: "message", role: "alert" }, text),
  ];
  return layout("narrow", html("section", { class: "panel" }, ...parts, actions(...ways)));
}

/** @param {import("../app.js").App} app */
export const homeButton = (app) => button("Back to my game", () => app.go(""));

/** @type {import("../app.js").Explain} */
export async function showFailure(visit, failure) {
  const { app } = visit;
  const retry = () => button("Try again", () => visit.refresh(), { class: "primary" });
  if (!(failure instanceof ApiError)) {
    console.error(failure);
    return () => notice("Something went wrong", "The page has failed.", retry());
  }
  if (isError(failure, "invalid-token")) return signedOut(visit);
  if (MISSING[failure.error]) {
    app.playing = null;
    const text = "It has been deleted or withdrawn, or the link was cut short.";
    return () => notice(MISSING[failure.error], text, homeButton(app), link("games", "My games"));
  }
  const title = isError(failure, "no-connection") ? "No connection" : "This cannot be shown";
  return () => notice(title, refusal(failure), retry(), homeButton(app));
}

/** @param {Visit} visit */
async function signedOut({ app }) {
  const earlier = await app.player.earlierPlayers().catch(() => []); // The next poll tries again.
  const text =
    "It was signed out here or from another device, or its player was deleted. To get your player " +
    "back, open a sign-in link: make one under Account on a device that is still signed in, or ask " +
    "whoever runs this server.";

  /** @param {string} name @param {string | null} token */
  const goOnAs = (name, token) =>
    button(`Go on as ${name}`, () => {
      app.player.become(token);
      app.playing = null;
      return app.go(location.hash.slice(1));
    });

  const choices = () => earlier.map(({ name, token }) => goOnAs(name, token));
  return () =>
    notice("This device is signed out", text, goOnAs("a new player", null), ...choices());
}
