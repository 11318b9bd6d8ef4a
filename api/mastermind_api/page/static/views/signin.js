// A sign-in link: #link=TOKEN, which works once, and may name a `contest` or a `group` to go on to.

import { call, isError } from "../lib/api.js";
import { button } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { shownName } from "../lib/names.js";
import { profileOf } from "../lib/player.js";
import { sentences } from "../lib/words.js";
import { notice } from "./notice.js";

/** @type {import("../app.js").View} */
export function showSignIn(visit) {
  const { app } = visit;
  const address = new URLSearchParams(history.state?.signIn ?? visit.address);
  const token = address.get("link")?.replace(/[^!-~]/g, "") || "none";
  const kind = ["contest", "group"].find((name) => address.has(name));
  const onward = kind ? `${kind}=${encodeURIComponent(address.get(kind) ?? "")}` : "";
  const goOn = (/** @type {string} */ label) => button(label, () => visit.redirect(onward));
  const next =
    { contest: t("signin.openTheContest"), group: t("signin.openTheGroup") }[kind ?? ""] ??
    t("common.play");
  let [hasAgreed, hasSignedIn] = [false, false];
  /** @type {Promise<import("../lib/screen.js").Draw> | null} */
  let signingIn = null;
  // The token moves out of sight and out of bookmarks, to where a reload still finds it.
  history.replaceState({ signIn: String(address) }, "", "#link");

  function deadLink() {
    const text = t("signin.usedAlreadyExpired");
    return notice(t("signin.linkDoesNot"), text, goOn(t("common.goOn")));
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
    const spent = t("signin.linkNowUsed");
    return () =>
      notice(
        t("signin.signedIn"),
        sentences(t("signin.youNowPlay", { name: shownName(name) }), spent),
        goOn(next),
      );
  }

  /** @param {Profile} leaving @param {Profile} arriving */
  function question(leaving, arriving) {
    const text = t("signin.browserPlaysWho", { name: shownName(leaving.name) });
    const agree = () => {
      hasAgreed = true;
      return visit.refresh();
    };
    const replace = button(t("signin.switchTo", { name: shownName(arriving.name) }), agree, {
      class: "primary",
    });
    return notice(
      t("signin.signInAs", { name: shownName(arriving.name) }),
      text,
      replace,
      goOn(t("signin.stay", { name: shownName(leaving.name) })),
    );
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
      const text = t("signin.youPlayHere", { name: shownName(arriving.name) });
      return signingIn ?? (() => notice(t("signin.signedIn"), text, goOn(next)));
    }
    if (leaving && !hasAgreed && !hasSignedIn && (await hasAnything(present ?? "")))
      return () => question(leaving, arriving);
    signingIn ??= signIn();
    return signingIn;
  };
}

/** An untouched game does not count. @param {string} token */
async function hasAnything(token) {
  const [games, ...others] = await Promise.all(
    ["games", "duels", "challenges", "groups"].map((path) =>
      call("GET", `${path}?limit=10`, { token }),
    ),
  );
  const isBegun = (/** @type {GameSummary} */ game) => game.attempts > 0 || game.challenge;
  return games.next || games.items.some(isBegun) || others.some(({ items }) => items.length > 0);
}
