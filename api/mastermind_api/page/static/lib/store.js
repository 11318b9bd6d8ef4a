// What survives a reload. Where storage is blocked, it lasts as long as the page.

import { siteUrl } from "./api.js";

export class Store {
  #prefix = `mastermind:${new URL(siteUrl("")).pathname}`;
  #inMemory = new Map();

  get isBlocked() {
    this.remember("trial", true);
    const isBlocked = this.#inMemory.has("trial");
    this.remember("trial", null);
    return isBlocked;
  }

  /** @param {string} name */
  recall(name) {
    try {
      return (
        this.#inMemory.get(name) ?? JSON.parse(localStorage.getItem(this.#prefix + name) ?? "")
      );
    } catch {
      return null;
    }
  }

  /** Null forgets. @param {string} name @param {unknown} value */
  remember(name, value) {
    try {
      if (value === null) localStorage.removeItem(this.#prefix + name);
      else localStorage.setItem(this.#prefix + name, JSON.stringify(value));
      this.#inMemory.delete(name);
    } catch {
      this.#inMemory.set(name, value);
    }
  }
}
