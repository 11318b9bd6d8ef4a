// Tells the player when a contest or a duel of theirs has moved on, whatever they are looking at.
//
// The store keeps the state of each as the player last saw it. Any other state is news, in every
// tab and after a reload, until they have seen it in one.

import { openDialog } from "../dialogs/dialog.js";
import { ApiError } from "../lib/api.js";
import { button, html, setTitle } from "../lib/dom.js";
import { isolated } from "../lib/isolates.js";
import { t } from "../lib/language.js";
import { clockOf, nameOf } from "../lib/words.js";
import { chime, prepareSound } from "./sound.js";

const MOST_REMEMBERED = 60;

/** @typedef {{title: string, text: string, label: string, address: string}} Story */
/**
 * @typedef {object} Subject
 * @property {string} id
 * @property {string} state
 * @property {(string | null)[]} shownAs The ids in the addresses of screens that show it.
 * @property {(seen: string | undefined) => Story | null} story
 */

/** @param {Challenge} contest @returns {Subject} */
export function ofContest({ id, name, entry, closed, waiting }) {
  const state = entry === "removed" ? entry : closed ? "closed" : waiting ? "waiting" : "running";
  const [contest, page] = [name ? isolated(name) : t("lookout.yourContest"), `contest=${id}`];
  /** @param {string} title @param {string} text */
  const about = (title, text, label = t("lookout.goContest"), address = page) => ({
    title,
    text,
    label,
    address,
  });
  /** @param {string | undefined} seen */
  function story(seen) {
    if (!seen) return null;
    if (state === "removed")
      return about(t("lookout.hostRemovedYou"), t("lookout.youOut", { contest }));
    if (state === "closed")
      return about(
        t("lookout.hasClosed", { contest }),
        t("lookout.results"),
        t("lookout.seeTheResults"),
      );
    if (seen === "removed")
      return about(t("lookout.hostLetYou"), t("lookout.youAgain", { contest }));
    if (seen === "closed")
      return about(t("lookout.isOpenAgain", { contest }), t("lookout.yourRoundsGo"));
    return about(
      t("lookout.hasStarted", { contest }),
      t("lookout.roundIsReady"),
      t("common.play"),
      `challenge=${id}&round=1`,
    );
  }
  return { id, state, shownAs: [id], story };
}

/** @param {Duel} duel @returns {Subject} */
export function ofDuel(duel) {
  const { id, status, players, previous_id } = duel;
  const state = duel.can_withdraw ? "invited" : duel.can_join ? "offered" : "begun";
  const toTheDuel = { label: t("common.goDuel"), address: `duel=${id}` };
  /** @param {string | undefined} seen */
  function story(seen) {
    if (state === "offered")
      return {
        title: t("rematch.offered", { name: nameOf(players[0]) }),
        text: t("lookout.startsWhenYou"),
        ...toTheDuel,
      };
    if (seen !== "invited") return null;
    const running = clockOf(duel) ? t("lookout.yourClockRunning") : t("lookout.begunNoClock");
    const text = status === "finished" ? t("lookout.decidedSince") : running;
    return {
      title: t("lookout.acceptedYourDuel", { name: nameOf(players[1]) }),
      text,
      ...toTheDuel,
    };
  }
  return { id, state, shownAs: [id, state === "offered" ? previous_id : null], story };
}

export class Lookout {
  #app;
  /** @type {Subject[]} */
  #subjects = [];
  /** @type {Map<string, HTMLDialogElement | null>} By a subject's id and state. */
  #told = new Map();
  #looks = 0;

  /** @param {import("../app.js").App} app */
  constructor(app) {
    this.#app = app;
  }

  start() {
    this.#app.news.addEventListener("news", () => this.#look());
    for (const event of ["storage", "focus", "popstate"])
      addEventListener(event, () => this.#tell());
    const isWaiting = () => this.#subjects.some(({ state }) => /waiting|invited/.test(state));
    for (const gesture of ["click", "keydown"])
      addEventListener(gesture, () => isWaiting() && prepareSound());
  }

  async #look() {
    const [{ player }, news, look] = [this.#app, this.#app.news.current?.news, ++this.#looks];
    if (!news || !player.token) return;
    try {
      /** @type {Duel[]} */
      const duels = news.duels ? (await player.list("duels?", 10)).items : [];
      const contests = news.contests.filter(
        (one) => one.entry && one.entry_name && !one.can_manage,
      );
      if (look !== this.#looks) return;
      this.#subjects = [...contests.map(ofContest), ...duels.map(ofDuel)];
      this.#tell();
    } catch (failure) {
      if (!(failure instanceof ApiError)) throw failure; // The view reports a lost connection.
    }
  }

  #tell() {
    const pending = new Map();
    for (const subject of this.#subjects) {
      const seen = this.#seen[this.#keyOf(subject)];
      if (seen === subject.state) continue;
      const story = subject.story(seen);
      const isShown = subject.shownAs.some((id) => id && location.hash.includes(id));
      const name = `${subject.id} ${subject.state}`;
      if (story && !this.#told.has(name)) {
        chime(this.#app.store);
        this.#told.set(name, isShown ? null : this.#show(subject, story));
      }
      if (!story || (isShown && !document.hidden && document.hasFocus())) this.#remember(subject);
      else pending.set(name, story);
    }
    for (const [name, dialog] of this.#told)
      if (!pending.has(name)) {
        this.#told.delete(name);
        dialog?.close("outdated");
      }
    const [first] = pending.values();
    setTitle(first && `● ${first.title}`);
  }

  /** @param {Subject} subject @param {Story} story */
  #show(subject, { title, text, label, address }) {
    const go = () => {
      dialog.close();
      return this.#app.go(address);
    };
    const controls = [button(label, go, { class: "primary" })];
    const dialog = openDialog(title, [html("p", {}, text)], controls, t("lookout.later"));
    dialog.classList.add("news");
    dialog.addEventListener("close", () => {
      if (dialog.returnValue) return;
      this.#remember(subject);
      this.#tell();
    });
    return dialog;
  }

  /** @returns {Record<string, string>} */
  get #seen() {
    return this.#app.store.recall("seen") ?? {};
  }

  /** Players who share a device each see things for themselves. @param {Subject} subject */
  #keyOf({ id }) {
    return `${this.#app.player.token?.slice(0, 8)} ${id}`;
  }

  /** @param {Subject} subject */
  #remember(subject) {
    const others = Object.entries(this.#seen).filter(([key]) => key !== this.#keyOf(subject));
    const latest = [...others.slice(-MOST_REMEMBERED), [this.#keyOf(subject), subject.state]];
    this.#app.store.remember("seen", Object.fromEntries(latest));
  }
}
