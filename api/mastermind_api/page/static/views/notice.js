// What the page shows in the place of a view that cannot be had.

import { ApiError, isError } from "../lib/api.js";
import { actions, button, html, layout, link } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { shownName } from "../lib/names.js";
import { profileOf } from "../lib/player.js";
import { refusal } from "../lib/refusals.js";

/** @typedef {import("../app.js").Visit} Visit */

/** @returns {Record<string, string>} */
const missing = () => ({
  "game-not-found": t("notice.noSuchGame"),
  "challenge-not-found": t("notice.noSuchChallenge"),
  "duel-not-found": t("notice.noSuchDuel"),
  "group-not-found": t("notice.noSuchGroup"),
});

/** @param {string} title @param {string} text @param {import("../lib/dom.js").Child[]} ways */
export function notice(title, text, ...ways) {
  const parts = [
    html("h2", { id: "title" }, title),
    html("p", { id: "message", role: "alert" }, text),
  ];
  return layout("narrow", html("section", { class: "panel" }, ...parts, actions(...ways)));
}

/** @param {import("../app.js").App} app */
export const homeButton = (app) => button(t("notice.backMyGame"), () => app.go(""));

/** @type {import("../app.js").Explain} */
export async function showFailure(visit, failure) {
  const { app } = visit;
  const retry = () => button(t("notice.tryAgain"), () => visit.refresh(), { class: "primary" });
  if (!(failure instanceof ApiError)) {
    console.error(failure);
    return () => notice(t("notice.somethingWentWrong"), t("notice.pageFailed"), retry());
  }
  if (isError(failure, "invalid-token")) return signedOut(visit);
  if (isError(failure, "other-player")) return otherPlayer(visit);
  if (missing()[failure.error]) {
    app.playing = null;
    const text = t("notice.deletedWithdrawnLink");
    return () =>
      notice(missing()[failure.error], text, homeButton(app), link("games", t("menu.myGames")));
  }
  const title = isError(failure, "no-connection")
    ? t("notice.noConnection")
    : t("notice.cannotShown");
  return () => notice(title, refusal(failure), retry(), homeButton(app));
}

/** @param {string} name */
const goOnAs = (name) => t("notice.goOnAs", { name: shownName(name) });

/** @param {import("../app.js").App} app @param {string} label @param {string | null} token @param {string} address */
const become = (app, label, token, address) =>
  button(label, async () => {
    app.player.become(token);
    // A new player is made at once, so that the earlier ones are offered if it too is lost.
    if (!token) await app.player.profile().catch(() => null);
    app.playing = null;
    return app.go(address);
  });

/** @param {Visit} visit */
async function otherPlayer({ app, game }) {
  const { token, browsersToken } = app.player;
  const asked = [token, browsersToken].map((one) => profileOf(one ?? "").catch(() => null));
  const [mine, theirs] = await Promise.all(asked);
  const stay = () => {
    app.player.become(token);
    return app.go(location.hash.slice(1), game);
  };
  // The other player starts at home, so that this tab's address enters them in nothing.
  const ways = () => [
    become(app, theirs ? goOnAs(theirs.name) : t("common.goOn"), browsersToken, ""),
    mine && button(t("signin.stay", { name: shownName(mine.name) }), stay),
  ];
  return () => notice(t("notice.whoIsPlaying"), t("common.anotherTabChanged"), ...ways());
}

/** @param {Visit} visit */
async function signedOut({ app }) {
  const earlier = await app.player.earlierPlayers().catch(() => []); // The next poll tries again.
  const text = t("notice.signedOutHere");

  const here = location.hash.slice(1);
  const choices = () => earlier.map(({ name, token }) => become(app, goOnAs(name), token, here));
  return () =>
    notice(
      t("notice.deviceSignedOut"),
      text,
      become(app, t("notice.goNewPlayer"), null, here),
      ...choices(),
    );
}
