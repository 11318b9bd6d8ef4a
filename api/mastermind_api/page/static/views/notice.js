// What the page shows in the place of a view that cannot be had.

import { ApiError, isError } from "../lib/api.js";
import { actions, button, html } from "../lib/dom.js";
import { refusal } from "../lib/words.js";

/** @typedef {import("../app.js").Visit} Visit */

/** @param {Visit} visit @param {string} title @param {string} text @param {import("../lib/dom.js").Child[]} ways */
export function showNotice(visit, title, text, ...ways) {
  const parts = [
    html("h2", { id: "title" }, title),
    html("p", { id: "message", role: "alert" }, text),
  ];
  visit.mount("narrow", html("section", { class: "panel" }, ...parts, actions(...ways)));
}

/** @param {Visit} visit @param {unknown} failure */
export function showFailure(visit, failure) {
  const { app } = visit;
  const retry = button("Try again", () => app.show(), { class: "primary" });
  const home = button("Back to my game", () => app.go(""));
  if (isError(failure, "invalid-token")) {
    const text =
      "This server does not know your player. This device may have been signed out, the player may " +
      "have been deleted, or the server may be on other data for a while. If your player comes back, " +
      "you get them back, even if you go on as a new one now.";
    const anew = button("Go on as a new player", () => {
      app.player.become(null);
      return app.show();
    });
    showNotice(visit, "Your player is missing", text, retry, anew);
  } else if (!(failure instanceof ApiError)) {
    showNotice(visit, "Something went wrong", "The page has failed.", retry);
    throw failure;
  } else if (failure.error.endsWith("not-found")) {
    const text = "This link leads to no game. It may be cut short, or the game was deleted.";
    showNotice(visit, "No game", text, home);
  } else if (
    isError(failure, "challenge-closed", "challenge-not-joinable", "removed-from-challenge")
  ) {
    const standings = html("a", { href: `#contest=${visit.id("challenge")}` }, "Standings");
    showNotice(visit, "You cannot play this", refusal(failure), standings, home);
  } else {
    showNotice(visit, "No game", refusal(failure), retry, home);
  }
}
