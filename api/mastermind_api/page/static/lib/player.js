// This browser's player, who is registered without being asked. No token is ever thrown away.

import { ApiError, call, nullIf } from "./api.js";

const GIVEN_NAME = /^Player \d{4}$/;

/** Null if the server knows no such token. @param {string} token @returns {Promise<Profile | null>} */
export const profileOf = (token) =>
  call("GET", "players/me", { token }).catch(nullIf("invalid-token"));

/** Tells its listeners of a `rename`. */
export class Player extends EventTarget {
  #store;
  /** @type {Promise<void> | null} */
  #registering = null;

  /** @param {import("./store.js").Store} store */
  constructor(store) {
    super();
    this.#store = store;
  }

  /** @returns {string | null} */
  get token() {
    return this.#store.recall("token");
  }

  /** @param {string} method @param {string} path @param {{body?: object, key?: string}} options */
  async call(method, path, options = {}) {
    return call(method, path, { ...options, token: await this.#requireToken() });
  }

  /** Every item of a paged list. @param {string} path Ends in a query. */
  async list(path) {
    const items = [];
    for (let cursor = ""; cursor !== null; ) {
      const page = await this.call("GET", `${path}&limit=200&cursor=${cursor}`);
      items.push(...page.items);
      cursor = page.next;
    }
    return items;
  }

  /** Who plays. If the server does not know them, an earlier player whom it knows takes over. */
  async identify() {
    for (const token of [await this.#requireToken(), ...this.#earlierTokens]) {
      const profile = await profileOf(token);
      if (profile) {
        this.become(token);
        return profile;
      }
    }
    throw new ApiError({ error: "invalid-token" });
  }

  /** With null, the next call registers a new player. @param {string | null} token */
  become(token) {
    if (token === this.token) return;
    const others = [this.token, ...this.#earlierTokens].filter((one) => one && one !== token);
    this.#store.remember("earlier-tokens", others);
    this.#store.remember("token", token);
  }

  /** @param {Profile} profile */
  needsName({ id, name }) {
    return GIVEN_NAME.test(name) && this.#store.recall("asked-for-name") !== id;
  }

  /** @param {Profile} profile */
  keepName({ id }) {
    this.#store.remember("asked-for-name", id);
  }

  /** @param {string} name @returns {Promise<Profile>} */
  async rename(name) {
    const profile = await this.call("PATCH", "players/me", { body: { name } });
    this.keepName(profile);
    this.dispatchEvent(new Event("rename"));
    return profile;
  }

  /** @returns {string[]} */
  get #earlierTokens() {
    return this.#store.recall("earlier-tokens") ?? [];
  }

  async #requireToken() {
    if (!this.token) {
      this.#registering ??= this.#register().finally(() => {
        this.#registering = null;
      });
      await this.#registering;
    }
    return this.token ?? "";
  }

  async #register() {
    const name = `Player ${1000 + Math.floor(Math.random() * 9000)}`;
    const { token } = await call("POST", "players", { body: { name } });
    if (!this.token) this.become(token); // Another tab may have been quicker.
  }
}
