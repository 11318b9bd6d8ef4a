// The header. Where its links do not fit in one row, they fold away behind one button.

import { showAccount } from "../dialogs/account.js";
import { newChallenge, newDuel, newGame } from "../dialogs/setup.js";
import { showStats } from "../dialogs/stats.js";
import { siteUrl } from "../lib/api.js";
import { byId, html, link, setTitle } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t } from "../lib/language.js";
import { patch } from "../lib/patch.js";
import { showHelp } from "./help.js";
import { chooseLanguage, ownNameOf } from "./languages.js";
import { chime } from "./sound.js";

const system = matchMedia("(prefers-color-scheme: dark)");

/** @typedef {import("../app.js").App} App */

/** The theme follows the system until the player chooses one. @param {import("../lib/store.js").Store} store */
export function applyTheme(store) {
  const theme = store.recall("theme") ?? (system.matches ? "dark" : "light");
  document.documentElement.dataset.theme = theme;
  return theme;
}

export class Header {
  #app;
  #isOpen = false;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    addEventListener("click", (event) => this.#followClick(event), { capture: true });
    addEventListener("focusin", ({ target }) => {
      if (target instanceof Element && !target.closest("header")) this.#show(false);
    });
    addEventListener("keydown", ({ key }) => {
      if (key !== "Escape" || !this.#isOpen) return;
      this.#show(false);
      byId("menu").focus();
    });
    addEventListener("resize", fold);
    addEventListener("storage", () => this.draw());
    system.addEventListener("change", () => this.draw());
  }

  draw() {
    const app = this.#app;
    const picture = html("img", {
      src: siteUrl("static/icon.svg"),
      alt: "",
      width: 28,
      height: 28,
    });
    /** @param {Event} event */
    function goHome(event) {
      event.preventDefault();
      app.goHome();
    }
    const name = html("span", {}, t("site.name"));
    const toggle = {
      id: "menu",
      class: "plain",
      "aria-label": t("menu.title"),
      "aria-expanded": String(this.#isOpen),
      "aria-controls": "links",
    };
    const drawn = html(
      "header",
      { id: "header" },
      html("h1", {}, html("a", { id: "home", href: "#", onclick: goHome }, picture, name)),
      link("join", t("menu.join"), { id: "join-now" }),
      html("button", toggle, icon("menu")),
      html(
        "nav",
        { id: "links", "aria-label": t("menu.title") },
        ...this.#links(),
        ...this.#settings(),
      ),
    );
    patch(byId("header"), drawn);
    fold();
  }

  #links() {
    const app = this.#app;
    /** @param {string} label @param {(app: App) => unknown} open */
    const opener = (label, open) => html("button", { onclick: () => open(app) }, label);
    return [
      opener(t("menu.newGame"), newGame),
      link("challenge=daily", t("menu.daily")),
      link("groups", t("menu.groups")),
      link("puzzle", t("menu.puzzle")),
      opener(t("menu.duel"), newDuel),
      opener(t("menu.challenge"), newChallenge),
      link("join", t("menu.join")),
      link("games", t("menu.myGames"), { class: "own" }),
      opener(t("menu.stats"), showStats),
      opener(t("menu.account"), showAccount),
    ];
  }

  #settings() {
    const [app, { store }] = [this.#app, this.#app];
    const [isDark, isMuted] = [applyTheme(store) === "dark", !!store.recall("muted")];
    /** @param {"a" | "button"} tag @param {Parameters<typeof icon>[0]} picture @param {string} title @param {import("../lib/dom.js").Attributes} attributes */
    const setting = (tag, picture, title, attributes) =>
      html(tag, { class: "setting", title, ...attributes }, icon(picture), html("span", {}, title));
    /** @param {string} name @param {unknown} value */
    const set = (name, value) => {
      store.remember(name, value);
      this.draw();
    };
    const toggleSound = () => {
      set("muted", isMuted ? null : true);
      chime(store);
    };
    const redraw = () => {
      setTitle();
      this.draw();
      return app.show();
    };
    return [
      setting("button", "globe", ownNameOf(document.documentElement.lang), {
        id: "language",
        translate: "no",
        onclick: () => chooseLanguage(app, redraw),
      }),
      setting("button", "help", t("help.title"), { id: "show-help", onclick: showHelp }),
      setting("button", isMuted ? "silent" : "sound", t("menu.sound"), {
        id: "sound",
        "aria-pressed": String(!isMuted),
        onclick: toggleSound,
      }),
      setting("button", "moon", t("menu.darkTheme"), {
        id: "theme",
        "aria-pressed": String(isDark),
        onclick: () => set("theme", isDark ? "light" : "dark"),
      }),
      setting("a", "code", t("menu.api"), { href: siteUrl("docs") }),
    ];
  }

  /** @param {Event} event */
  #followClick({ target }) {
    if (!(target instanceof Element)) return;
    if (target.closest("#menu")) return this.#show(!this.#isOpen);
    // A dialog gives the focus back to whatever had it, which must not be folded away by then.
    if (this.#isOpen && target.closest("nav")) byId("menu").focus();
    this.#show(false);
  }

  /** @param {boolean} isOpen */
  #show(isOpen) {
    if (isOpen === this.#isOpen) return;
    this.#isOpen = isOpen;
    this.draw();
  }
}

/** How much room the links need depends on the language, so no fixed width would do. */
function fold() {
  const header = byId("header");
  header.toggleAttribute("data-folded", false);
  header.toggleAttribute("data-folded", header.scrollWidth > header.clientWidth);
}
