// A part of the page that always shows what the server last said.
//
// A screen keeps no copy of the server's state. Its `load` asks the API and gives a `draw`, which
// builds the whole screen from those replies. Both run again after any news, after each action,
// and every two seconds, so an open screen is the same as one that was just loaded. That costs few
// requests, as `replies.js` answers for whatever has not changed.

import { isPassing } from "./api.js";
import { button, byId, html } from "./dom.js";
import { t } from "./language.js";
import { patch } from "./patch.js";

export const POLL_MS = 2000;
const TICK_MS = 500;

/** @typedef {() => Element} Draw */
/** @typedef {() => Promise<Draw>} Load */

export class Screen {
  #root;
  /** @type {Load} */
  #load = async () => () => this.#root;
  /** @type {(failure: unknown) => Promise<Draw>} */
  #explain = this.#load;
  /** @type {{draw: Draw, isFailure: boolean, load: number} | null} */
  #latest = null;
  #loadsStarted = 0;
  #loadsUnderWay = 0;
  #isPollDue = false;
  #tickTimer = 0;
  /** @type {Map<string, {text: string, isError: boolean}>} */
  #notes = new Map();
  /** @type {Map<string, (() => void) | null>} Null once it has run. */
  #effects = new Map();
  /** @type {Set<() => void>} */
  #afterDrawing = new Set();
  /** @type {Map<string, number>} For each list, how many rows the player has asked to see. */
  #rowsWanted = new Map();

  /** @param {import("../app.js").App} app @param {Element} root @param {AbortSignal} signal Ends it. */
  constructor(app, root, signal) {
    this.app = app;
    this.signal = signal;
    this.#root = root;
  }

  /** @param {Load} load @param {(failure: unknown) => Promise<Draw>} explain Draws a failed load. */
  start(load, explain) {
    [this.#load, this.#explain] = [load, explain];
    const [{ signal }, poll] = [this, () => this.#poll()];
    const timer = setInterval(poll, POLL_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
    this.app.news.addEventListener("news", poll, { signal });
    addEventListener("focus", poll, { signal });
    document.addEventListener("visibilitychange", poll, { signal });
    // Another tab has saved something, and perhaps changed the player.
    addEventListener("storage", () => (this.app.player.isSame ? this.redraw() : poll()), {
      signal,
    });
    addEventListener("resize", () => this.redraw(), { signal });
    return this.refresh();
  }

  /** Loads and draws. During an outage the last drawing stays, under a warning. */
  async refresh() {
    if (this.signal.aborted) return;
    const load = ++this.#loadsStarted;
    let [latest, trouble] = [this.#latest, ""];
    this.#loadsUnderWay++;
    try {
      latest = { draw: await this.#load(), isFailure: false, load };
    } catch (failure) {
      if (isPassing(failure) && latest?.isFailure === false)
        trouble = t("screen.connectionLostReconnecting");
      else latest = { draw: await this.#explain(failure), isFailure: true, load };
    }
    this.#loadsUnderWay--;
    if (this.signal.aborted) return;
    patch(byId("trouble"), html("p", { id: "trouble" }, trouble));
    if (latest && latest.load > (this.#latest?.load ?? 0)) this.#latest = latest;
    this.redraw();
    if (this.#isPollDue) this.#poll();
  }

  /** Draws from the latest replies again, after a change to something that only this page knows. */
  redraw() {
    if (!this.#latest || this.signal.aborted) return;
    this.#afterDrawing.clear();
    patch(this.#root, this.#latest.draw());
    for (const effect of this.#afterDrawing) effect();
    for (const [name, effect] of this.#effects) {
      this.#effects.set(name, null);
      effect?.();
    }
  }

  /** For a drawing that shows the time: it is drawn again in a moment. */
  tick() {
    this.#tickTimer ||= setTimeout(() => {
      this.#tickTimer = 0;
      this.redraw();
    }, TICK_MS);
  }

  /** Runs once the drawing that is being made is on the page. @param {() => void} effect */
  afterDrawing(effect) {
    this.#afterDrawing.add(effect);
  }

  /** Runs after the first drawing that names it, to scroll or to move the focus. @param {string} name @param {() => void} effect */
  once(name, effect) {
    if (!this.#effects.has(name)) this.#effects.set(name, effect);
  }

  /** A line for the outcome of an action, which screen readers speak. @param {string} id */
  note(id) {
    const { text, isError } = this.#notes.get(id) ?? {};
    return html("p", { id, role: "status", class: isError ? "status error" : "status" }, text);
  }

  /** @param {string} id Of a note. @param {string} text */
  say(id, text, isError = false) {
    this.#notes.set(id, { text, isError });
    this.redraw();
  }

  /** Does what the player asked for, and shows what came of it. @param {string} id Of the note for a refusal. @param {() => Promise<unknown>} action */
  async act(id, action) {
    this.say(id, "");
    await this.app.attempt(action, (text) => this.say(id, text, true));
    await this.refresh();
  }

  /**
   * The first `rows` of a list, or more once the player has pressed the button that `more` draws.
   * @param {string} path Ends in a query, or in `?`. @param {number} rows
   */
  async list(path, rows) {
    const wanted = this.#rowsWanted.get(path) ?? rows;
    const page = await this.app.player.list(path, wanted);
    const showMore = () => {
      this.#rowsWanted.set(path, wanted + rows);
      return this.refresh();
    };
    return { ...page, more: () => page.next && button(t("screen.more"), showMore) };
  }

  #poll() {
    this.#isPollDue = this.#loadsUnderWay > 0;
    if (!this.#isPollDue && !document.hidden) this.refresh();
  }
}
