// This browser's player. The first is registered without asking; any other, only on request.

import { ApiError, call, nullIf, randomKey, readPages } from "./api.js";
import { isMadeUp, isSameName, madeUpName } from "./names.js";

const TOKENS = "players/me/tokens";

/** Null if the server knows no such token. @param {string} token @returns {Promise<Profile | null>} */
export const profileOf = (token) =>
  call("GET", "players/me", { token }).catch(nullIf("invalid-token"));

/** @param {string} token */
const revoke = (token) =>
  call("DELETE", `${TOKENS}/current`, { token }).catch(nullIf("invalid-token"));

export class Player {
  #store;
  #replies;
  /** @type {string | null} */
  #token = null;
  /** @type {Promise<void> | null} */
  #registering = null;
  /** @type {{token: string | null, profile: Profile} | null} */
  #lastRead = null;

  /** @param {import("./store.js").Store} store @param {import("./replies.js").Replies} replies */
  constructor(store, replies) {
    this.#store = store;
    this.#replies = replies;
  }

  /** This tab's. It never changes because another tab signs in as somebody else. */
  get token() {
    this.#token ??= this.browsersToken;
    return this.#token;
  }

  /** @returns {string | null} */
  get browsersToken() {
    return this.#store.recall("token");
  }

  get isSame() {
    return !this.browsersToken || this.browsersToken === this.token;
  }

  requireSame() {
    if (!this.isSame) throw new ApiError({ error: "other-player" });
  }

  /** @param {string} method @param {string} path @param {import("./api.js").Options} options @returns {Promise<any>} */
  async call(method, path, options = {}) {
    const signed = { ...options, token: await this.#requireToken() };
    if (method === "GET") return this.#replies.get(path, signed);
    return call(method, path, signed).finally(() => this.#replies.forget(path));
  }

  /** @param {string} path Ends in a query, or in `?`. */
  list(path, wanted = Number.POSITIVE_INFINITY) {
    return readPages((page) => this.call("GET", page), path, wanted);
  }

  /** @returns {Promise<Profile>} */
  async profile() {
    const token = await this.#requireToken();
    this.#lastRead = { token, profile: await this.call("GET", "players/me") };
    return this.#lastRead.profile;
  }

  /** For a view that needs only the id and the name prompt. It saves a request on most polls. */
  async identify() {
    const last = this.#lastRead;
    return last?.token === this.token && !this.needsName(last.profile)
      ? last.profile
      : this.profile();
  }

  /** With null, the next call registers a new player. The old token is kept. @param {string | null} token */
  become(token) {
    const known = new Set([this.token, this.browsersToken, ...this.#earlierTokens]);
    this.#store.remember(
      "earlier-tokens",
      [...known].filter((one) => one && one !== token),
    );
    this.#token = token;
    this.#store.remember("token", token);
  }

  /** Those who played in this browser before, and whom the server still knows. */
  async earlierPlayers() {
    const tokens = this.#earlierTokens;
    const profiles = await Promise.all(tokens.map(profileOf));
    return profiles.flatMap((profile, index) =>
      profile ? { ...profile, token: tokens[index] } : [],
    );
  }

  /** For the next person at a shared device. They may have played here before. @param {string} name */
  async switchTo(name) {
    const earlier = (await this.earlierPlayers()).find((one) => isSameName(one.name, name));
    this.become((earlier ?? (await call("POST", "players", { body: { name } }))).token);
  }

  /** Takes a token of this device's own. @param {string} link The token in a link. */
  async signIn(link) {
    // The key is stored first, so that even another tab can finish after a lost reply.
    const key = this.isExchanging(link) ? this.#store.recall("exchange").key : randomKey();
    this.#store.remember("exchange", { link, key });
    this.become((await call("POST", `${TOKENS}/exchange`, { token: link, key })).token);
    this.#store.remember("exchange", null);
  }

  /** Whether this browser may have spent the link without hearing back. @param {string} link */
  isExchanging(link) {
    return this.#store.recall("exchange")?.link === link;
  }

  /** The dead token stays, so that the page asks who plays next. */
  async signOut() {
    const { id } = await this.identify();
    for (const earlier of await this.earlierPlayers())
      if (earlier.id === id) await revoke(earlier.token);
    await revoke(await this.#requireToken());
  }

  signOutOthers() {
    return this.call("DELETE", TOKENS);
  }

  /** Whether the name is still the one that the page made up. @param {Profile} profile */
  hasGivenName({ name }) {
    return isMadeUp(name);
  }

  /** As far as this tab knows, without asking. */
  get isNameless() {
    return this.#lastRead ? this.hasGivenName(this.#lastRead.profile) : !this.token;
  }

  /** @param {Profile} profile */
  needsName(profile) {
    return this.hasGivenName(profile) && this.#store.recall("asked-for-name") !== profile.id;
  }

  /** @param {Profile} profile */
  keepName({ id }) {
    this.#store.remember("asked-for-name", id);
  }

  /** @param {string} name @returns {Promise<Profile>} */
  async rename(name) {
    const profile = await this.call("PATCH", "players/me", { body: { name } });
    this.keepName(profile);
    return profile;
  }

  /** @returns {string[]} */
  get #earlierTokens() {
    return this.#store.recall("earlier-tokens") ?? [];
  }

  async #requireToken() {
    this.requireSame();
    if (!this.token) {
      this.#registering ??= this.#register().finally(() => {
        this.#registering = null;
      });
      await this.#registering;
    }
    return this.token ?? "";
  }

  async #register() {
    const { token } = await call("POST", "players", { body: { name: madeUpName() } });
    if (!this.token) this.become(token); // Another tab may have been quicker.
  }
}
