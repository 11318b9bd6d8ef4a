// The page's one state: who plays, what is stored, and which view is mounted.

import { ApiError } from "./lib/api.js";
import { html } from "./lib/dom.js";
import { Player } from "./lib/player.js";
import { Store } from "./lib/store.js";
import { refusal } from "./lib/words.js";

/** @typedef {(visit: Visit) => Promise<void>} View */

/** History takes only a URL with the same login as the page's. @param {string} address */
const relative = (address) => (address ? `#${address}` : location.pathname);

export class App {
  store = new Store();
  player = new Player(this.store);
  #leaving = new AbortController();
  #root;
  #home;
  #failure;
  #views;

  /**
   * @param {HTMLElement} root
   * @param {View} home
   * @param {(visit: Visit, failure: unknown) => void} failure
   * @param {Record<string, View>} views By the name that follows the address's `#`.
   */
  constructor(root, home, failure, views) {
    this.#root = root;
    this.#home = home;
    this.#failure = failure;
    this.#views = new Map(Object.entries(views));
  }

  /** @param {string} address @param {string | null} game */
  go(address, game = null) {
    history.pushState({ game }, "", relative(address));
    return this.show();
  }

  /** Unmounts the view, and mounts the one that the address names. */
  async show({ checkPlayer = false } = {}) {
    this.#leaving.abort();
    this.#leaving = new AbortController();
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    const visit = new Visit(this, this.#root, this.#leaving.signal);
    const [name = ""] = visit.address.keys();
    visit.mount("", html("h2", { id: "title" }, "Loading…"));
    try {
      if (checkPlayer) await this.player.identify();
      await (this.#views.get(name) ?? this.#home)(visit);
    } catch (failure) {
      if (!visit.signal.aborted) this.#failure(visit, failure);
    }
  }

  /**
   * Runs what the player asked for. A refusal goes to `report`, in their words.
   * @template Result
   * @param {() => Promise<Result>} action @param {(text: string) => void} report
   */
  async attempt(action, report) {
    try {
      return await action();
    } catch (failure) {
      if (!(failure instanceof ApiError)) throw failure;
      if (failure.error === "invalid-token") await this.show({ checkPlayer: true });
      else report(refusal(failure));
    }
  }
}

/** One stay at an address. Whatever a view starts must end when `signal` aborts. */
export class Visit {
  address = new URLSearchParams(location.hash.slice(1));
  /** @type {string | null} A game's id is a key, so it is kept with the tab, not in its address. */
  game = history.state?.game ?? null;
  #root;

  /** @param {App} app @param {HTMLElement} root @param {AbortSignal} signal */
  constructor(app, root, signal) {
    this.app = app;
    this.signal = signal;
    this.#root = root;
  }

  /** The id after `#name=`, safe to put in a path. @param {string} name */
  id(name) {
    return encodeURIComponent(this.address.get(name)?.trim() || "none").replaceAll(".", "%252E");
  }

  /** Throws if the player has moved on. @param {string} layout @param {Node[]} nodes */
  mount(layout, ...nodes) {
    this.signal.throwIfAborted();
    this.#root.className = layout;
    this.#root.replaceChildren(...nodes);
  }

  /** Sets what a reload will show. @param {string} address @param {string | null} game */
  settle(address, game = null) {
    this.signal.throwIfAborted();
    history.replaceState({ game }, "", relative(address));
  }
}
