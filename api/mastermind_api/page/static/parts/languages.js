// Choosing the page's language, and loading its catalogue.

import { openDialog } from "../dialogs/dialog.js";
import { readFile } from "../lib/api.js";
import { button, html, quiet } from "../lib/dom.js";
import { bestMatch, speak, t } from "../lib/language.js";

/** The server lists the files of `languages/` there. */
const catalogues = () => String(document.documentElement.dataset.languages).split(" ");

/** The player's choice, or else the browser's. @param {import("../lib/store.js").Store} store */
export async function loadLanguage(store) {
  const chosen = catalogues().find((name) => name === store.recall("language"));
  const { name, locale } = bestMatch(navigator.languages, chosen ? [chosen] : catalogues());
  const used = chosen ?? name;
  speak(used === name ? locale : used, await readFile(`static/languages/${used}.json`));
  Object.assign(document.documentElement, { lang: used, dir: t("language.direction") });
}

/** As its own speakers call it. @param {string} name */
export function ownNameOf(name) {
  const called = new Intl.DisplayNames(name, { type: "language" }).of(name) ?? name;
  return called[0].toLocaleUpperCase(name) + called.slice(1);
}

/** @param {import("../app.js").App} app @param {() => unknown} redraw */
export function chooseLanguage(app, redraw) {
  /** @param {string} name */
  async function choose(name) {
    app.store.remember("language", name);
    await loadLanguage(app.store);
    return redraw();
  }
  const choices = catalogues().map((name) =>
    button(ownNameOf(name), () => choose(name), {
      lang: name,
      translate: "no",
      class: name === document.documentElement.lang && "primary",
    }),
  );
  const origin = quiet(t("language.origin"));
  openDialog(t("language.choose"), [html("div", { class: "languages" }, ...choices), origin]);
}
