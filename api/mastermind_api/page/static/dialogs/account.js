// The player's name and devices.

import { actions, button, form, html, inputOf, quiet, stack } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { isMadeUp, shownName } from "../lib/names.js";
import { sentences } from "../lib/words.js";
import { field } from "../parts/fields.js";
import { confirmed, openScreen } from "./dialog.js";
import { linkTo, offer } from "./share.js";

const NOTE = "name-status";
const DAY_SECONDS = 24 * 3600;

/** Makes a link that signs in once. @param {import("../app.js").App} app @param {string} onward The address to which it then leads, for a host or an owner. */
export async function offerSignIn(app, onward = "") {
  const body = { expires_in: onward ? null : DAY_SECONDS };
  const { token } = await app.player.call("POST", "players/me/tokens", { body, isSlow: true });
  const secret = t("account.worksOnceWhoever");
  if (!onward)
    return offer(
      t("account.signAnotherDevice"),
      sentences(t("account.scanThereOpen"), secret),
      linkTo("link", token),
      { scannable: true },
    );
  const about = sentences(t("account.saveLinkPuts"), secret);
  offer(t("account.linkKeep"), about, `${linkTo("link", token)}&${onward}`);
}

/** @param {import("../app.js").App} app */
export function showAccount(app) {
  openScreen(app, t("menu.account"), (screen) => async () => {
    const me = await app.player.profile();
    return () => stack(...accountControls(screen, me));
  });
}

/** @param {import("../lib/screen.js").Screen} screen @param {Profile} me */
function accountControls(screen, me) {
  const { app } = screen;
  const name = field(t("account.yourNameOthers"), {
    name: "nickname",
    ...(isMadeUp(me.name) ? { placeholder: shownName(me.name) } : { value: me.name }),
    required: true,
    maxlength: 40,
    autocomplete: "nickname",
  });

  /** @param {HTMLFormElement} form */
  const rename = (form) =>
    screen.act(NOTE, async () => {
      const { name } = await app.player.rename(inputOf(form, "nickname").value);
      screen.say(NOTE, t("account.youAreNow", { name: shownName(name) }));
    });

  async function signOutOthers() {
    const about = t("account.onlyBrowserStays");
    if (!(await confirmed(t("account.signOutYour"), about, t("account.signThemOut")))) return;
    await screen.act(NOTE, async () => {
      await app.player.signOutOthers();
      screen.say(NOTE, t("account.yourOtherDevices"));
    });
  }

  async function signOut() {
    const about =
      me.token_count > 1
        ? t("account.signAgainYou")
        : t("account.yourOnlyWay", { name: shownName(me.name) });
    if (!(await confirmed(t("account.signOutDevice"), about, t("account.signOut")))) return;
    await screen.act(NOTE, async () => {
      await app.player.signOut();
      await app.go("");
    });
  }

  return [
    form(rename, { class: "one-line" }, name.node, html("button", {}, t("common.save"))),
    html("h3", {}, t("account.devices")),
    quiet(t("account.thereNoPassword")),
    actions(
      button(t("account.signAnotherDevice"), () => screen.act(NOTE, () => offerSignIn(app))),
      button(t("account.signOutOther"), signOutOthers),
      button(t("account.signOutOfThisDevice"), signOut),
    ),
    screen.note(NOTE),
  ];
}
