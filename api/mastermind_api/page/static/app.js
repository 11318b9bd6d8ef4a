// The page's own state: who plays, what is stored, and which view is shown.

import { ApiError } from "./lib/api.js";
import { byId, html } from "./lib/dom.js";
import { NewsLine } from "./lib/news.js";
import { Player } from "./lib/player.js";
import { refusal } from "./lib/refusals.js";
import { Replies } from "./lib/replies.js";
import { Screen } from "./lib/screen.js";
import { Store } from "./lib/store.js";
import { Lookout } from "./parts/lookout.js";

/** @typedef {(visit: Visit) => import("./lib/screen.js").Load} View */
/** @typedef {(visit: Visit, failure: unknown) => Promise<import("./lib/screen.js").Draw>} Explain */

/** History takes only a URL with the same login as the page's. @param {string} address */
const relative = (address) => (address ? `#${address}` : location.pathname);

/** News stays until it has been seen. */
function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog"))
    if (!dialog.matches(".news")) dialog.close();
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
  #home;
  #explain;
  #views;

  /**
   * @param {View} home
   * @param {Explain} explain Draws a view that could not be loaded.
   * @param {Record<string, View>} views By the name that follows the address's `#`.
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
    byId("view").replaceChildren(html("h2", { id: "title" }, "Loading…"));
    const view = this.#views.get(name) ?? this.#home;
    await visit.start(view(visit), (failure) => this.#explain(visit, failure));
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

  /** Goes on at another address, which takes this one's place in the history. @param {string} address */
  async redirect(address) {
    this.settle(address);
    if (!this.signal.aborted) await this.app.show();
    return () => byId("view"); // Never called, as this visit has ended.
  }
}
