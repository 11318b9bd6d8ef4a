// The page's own state: who plays, what is stored, and which view is shown.

import { ApiError } from "./lib/api.js";
import { announce, button, byId, fill, html } from "./lib/dom.js";
import { t } from "./lib/language.js";
import { NewsLine } from "./lib/news.js";
import { Player } from "./lib/player.js";
import { refusal } from "./lib/refusals.js";
import { Replies } from "./lib/replies.js";
import { Screen } from "./lib/screen.js";
import { Store } from "./lib/store.js";
import { Lookout } from "./parts/lookout.js";
import { notice } from "./views/notice.js";

/** @typedef {(visit: Visit) => import("./lib/screen.js").Load} View */
/** @typedef {(visit: Visit, failure: unknown) => Promise<import("./lib/screen.js").Draw>} Explain */

/** History takes only a URL with the same login as the page's. @param {string} address */
const relative = (address) => (address ? `#${address}` : location.pathname);

/** News stays until it has been seen. */
function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog"))
    if (!dialog.matches(".news")) dialog.close();
}

/**
 * For a view whose files could not be fetched, as the connection was lost or the server upgraded.
 * A browser does not try a module twice, so only a reload helps. It asks first, or a file that
 * stays missing would reload the page for ever.
 * @type {View}
 */
const notFetched = () => async () => () =>
  notice(
    t("notice.cannotShown"),
    t("refusals.connectionServerLost"),
    button(t("notice.tryAgain"), () => location.reload(), { class: "primary" }),
  );

function focusOnTheView() {
  if (document.activeElement?.closest("main, dialog")) return;
  (byId("submit") ?? byId("title"))?.focus({ preventScroll: true });
}

export class App {
  store = new Store();
  /** @type {NewsLine} */
  news = new NewsLine(() => this.player.token);
  replies = new Replies(this.news);
  player = new Player(this.store, this.replies);
  lookout = new Lookout(this);
  /** @type {[address: string, game: string] | null} The open game that this tab showed last. */
  playing = null;
  #leaving = new AbortController();
  /** @type {Visit | null} */
  #visit = null;
  #hasShown = false;
  #home;
  #explain;
  #views;

  /**
   * @param {View} home
   * @param {Explain} explain Draws a view that could not be loaded.
   * @param {Record<string, () => Promise<View>>} views By the name that follows the address's `#`.
   */
  constructor(home, explain, views) {
    this.#home = home;
    this.#explain = explain;
    this.#views = new Map(Object.entries(views));
  }

  /** @param {string} address @param {string | null} game */
  go(address, game = null) {
    history.pushState({ game }, "", relative(address));
    return this.show();
  }

  /** To the game that is being played, or else to the player's newest. */
  goHome() {
    const [address, game] = this.playing ?? ["", null];
    return this.go(address, game);
  }

  /** Ends the view that is shown, and starts the one that the address names. */
  async show() {
    this.#leaving.abort();
    this.#leaving = new AbortController();
    closeDialogs();
    this.news.unfollow();
    const visit = new Visit(this, byId("view"), this.#leaving.signal);
    this.#visit = visit;
    const [name = ""] = visit.address.keys();
    fill(byId("view"), html("h2", { id: "title" }, t("common.loading")));
    announce("");
    scrollTo(0, 0);
    const view =
      (await this.#views
        .get(name)?.()
        .catch(() => notFetched)) ?? this.#home;
    if (visit.signal.aborted) return;
    const load = view(visit);
    const checked = () => {
      this.player.requireSame();
      return load();
    };
    // Left on a button of the header, the focus would have Enter open that again.
    if (this.#hasShown) visit.once("arrived", focusOnTheView);
    this.#hasShown = true;
    await visit.start(checked, (failure) => this.#explain(visit, failure));
  }

  /** For a dialog that has done its work: closes it, and shows the view as it now is. */
  async refresh() {
    closeDialogs();
    await this.#visit?.refresh();
  }

  /**
   * Runs what the player asked for. A refusal goes to `report`, in plain words.
   * @template Result
   * @param {() => Promise<Result>} action @param {(text: string) => void} report
   */
  async attempt(action, report) {
    try {
      return await action();
    } catch (failure) {
      if (!(failure instanceof ApiError)) throw failure;
      report(refusal(failure));
    }
  }
}

/** The screen of one address, from when the player arrives until they leave. */
export class Visit extends Screen {
  address = new URLSearchParams(location.hash.slice(1));
  /** @type {string | null} A game's id is a key, so it is kept with the tab, not in its address. */
  game = history.state?.game ?? null;

  /** The id after `#name=`, safe to put in a path. @param {string} name */
  id(name) {
    return encodeURIComponent(this.address.get(name)?.trim() || "none").replaceAll(".", "%252E");
  }

  /** Sets what a reload will show. @param {string} address @param {string | null} game */
  settle(address, game = null) {
    const isSettled = location.hash.slice(1) === address && history.state?.game === game;
    if (this.signal.aborted || isSettled) return;
    this.game = game;
    history.replaceState({ game }, "", relative(address));
  }

  /** Goes on at another address, which takes this one's place in the history. @param {string} address @param {object} [state] For the view there. */
  async redirect(address, state) {
    this.settle(address);
    if (state && !this.signal.aborted) history.replaceState(state, "");
    if (!this.signal.aborted) await this.app.show();
    return () => byId("view"); // Never called, as this visit has ended.
  }
}
