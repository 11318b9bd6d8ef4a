// Tells the maker of an invitation when it is accepted, whatever they are looking at. Their clock
// starts at that moment.

import { openDialog } from "../dialogs/dialog.js";
import { ApiError, call, nullIf } from "../lib/api.js";
import { button, html } from "../lib/dom.js";
import { POLL_MS } from "../lib/screen.js";
import { streamFor } from "../lib/stream.js";
import { clockOf, nameOf } from "../lib/words.js";
import { chime, prepareSound } from "./sound.js";

// With no invitation out, it only has to learn of one that was made on another device.
const IDLE_MS = 20_000;

export class Lookout {
  #app;
  #title = document.title;
  #askedAt = Number.NEGATIVE_INFINITY;
  /** @type {Map<string, HTMLDialogElement | null>} Duels that this tab has told of. */
  #told = new Map();
  /** @type {{id: string, keepOpen: () => void, ending: AbortController} | null} */
  #stream = null;

  /** @param {import("../app.js").App} app */
  constructor(app) {
    this.#app = app;
  }

  start() {
    const isDue = () => this.#invited.length > 0 || performance.now() > this.#askedAt + IDLE_MS;
    setInterval(() => isDue() && this.#look(), POLL_MS);
    addEventListener("storage", () => this.#tidy());
    addEventListener("focus", () => this.#tidy());
    for (const gesture of ["click", "keydown"])
      addEventListener(gesture, () => this.#invited.length > 0 && prepareSound());
  }

  /** Call with every duel that is read. @param {Duel} duel */
  notice(duel) {
    const isKnown = this.#invited.includes(duel.id);
    if (duel.can_withdraw && !isKnown) this.#invited = [...this.#invited, duel.id];
    if (duel.status === "waiting" || !isKnown) return;
    if (!duel.you) this.#forget(duel.id);
    else if (!this.#told.has(duel.id)) this.#tell(duel);
    this.#tidy();
  }

  /** @returns {string[]} The invitations of which the player has not yet seen the acceptance. */
  get #invited() {
    return this.#app.store.recall("invited") ?? [];
  }

  set #invited(ids) {
    this.#app.store.remember("invited", ids.length > 0 ? ids : null);
  }

  /** @param {string} id */
  #forget(id) {
    this.#invited = this.#invited.filter((other) => other !== id);
  }

  async #look() {
    const { token } = this.#app.player;
    if (!token) return;
    this.#askedAt = performance.now();
    try {
      /** @type {Page<Duel>} */
      const { items } = await call("GET", "duels?limit=5", { token });
      for (const id of this.#invited.filter((id) => !items.some((duel) => duel.id === id))) {
        const older = await call("GET", `duels/${id}`, { token }).catch(nullIf("duel-not-found"));
        if (older?.you) items.push(older);
        else this.#forget(id);
      }
      for (const duel of items) this.notice(duel);
      this.#follow(items.find((duel) => duel.can_withdraw)?.id);
    } catch (failure) {
      if (!(failure instanceof ApiError)) throw failure; // The view reports a lost connection.
    }
  }

  /** A hidden tab's timers may run only once a minute, but its streams go on. @param {string | undefined} id */
  #follow(id) {
    if (id !== this.#stream?.id) {
      this.#stream?.ending.abort();
      const ending = new AbortController();
      const watcher = { signal: ending.signal, refresh: () => this.#look() };
      const keepOpen = id && streamFor(watcher, `duels/${id}`, "duel", "lookout");
      this.#stream = id && keepOpen ? { id, keepOpen, ending } : null;
    }
    this.#stream?.keepOpen();
  }

  /** @param {Duel} duel */
  #tell(duel) {
    const news = `${nameOf(duel.players[1])} has accepted your duel`;
    document.title = `● ${news}`;
    chime(this.#app.store);
    this.#told.set(duel.id, null);
    if (isShown(duel.id)) return;
    const go = button("Go to the duel", () => this.#app.go(`duel=${duel.id}`), {
      class: "primary",
    });
    const running = clockOf(duel) ? "Your clock is running." : "It has begun, and has no clock.";
    const about = duel.status === "finished" ? "It has been decided since." : running;
    const dialog = openDialog(news, [html("p", {}, about)], [go], "Later");
    dialog.addEventListener("close", () => {
      this.#forget(duel.id);
      this.#tidy();
    });
    this.#told.set(duel.id, dialog);
  }

  /** Takes the news down once the player has seen it, in this tab or another. */
  #tidy() {
    for (const [id, dialog] of this.#told) {
      if (!dialog && !document.hidden && document.hasFocus()) this.#forget(id);
      if (!this.#invited.includes(id)) dialog?.close();
    }
    if (!this.#invited.some((id) => this.#told.has(id))) document.title = this.#title;
  }
}

/** @param {string} id */
const isShown = (id) => location.hash === `#duel=${id}`;
