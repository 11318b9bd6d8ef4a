// A row that is being filled: its pegs, those that are held, and the cursor.

import { announce } from "../lib/dom.js";
import { inARow, t } from "../lib/language.js";
import { spelt } from "../lib/words.js";
import { peg } from "./pegs.js";

/** @typedef {{colors?: (string | null)[], held?: number[]}} Saved */

export class Draft {
  /** @type {(string | null)[]} */
  #colors = [];
  /** @type {Set<number>} Places whose pegs carry to the next row. */
  #held = new Set();
  #cursor = 0; // One past the last peg once the row is full.
  #rules;

  /** @param {RowRules} rules @param {Saved} saved */
  constructor(rules, { colors = [], held = [] } = {}) {
    this.#rules = rules;
    this.fill(colors);
    this.#held = new Set(held);
  }

  /** @returns {Required<Saved>} */
  get saved() {
    return { colors: [...this.#colors], held: [...this.#held] };
  }

  /** The code, or null while a peg is missing. */
  get code() {
    return this.#colors.includes(null) ? null : this.#colors.join("");
  }

  /** Whether it has a peg other than those that are held. */
  get isBegun() {
    return this.#colors.some((color, place) => color && !this.#held.has(place));
  }

  /** @param {(place: number) => import("../lib/dom.js").Attributes} attributesOf */
  slots(attributesOf) {
    return this.#colors.map((color, place) =>
      peg("button", color, this.#rules, {
        "aria-label": this.#label(place),
        "aria-current": String(place === this.#cursor),
        "data-place": String(place),
        "data-held": this.#held.has(place),
        "data-repeated": this.#isRepeated(place),
        ...attributesOf(place),
      }),
    );
  }

  /** @param {(string | null)[]} colors */
  fill(colors) {
    for (let place = 0; place < this.#rules.code_size; place++)
      this.#set(place, colors[place] ?? null);
    this.#moveToGap(0);
  }

  /** Fills it with an earlier guess or a hint, except where a peg is held. @param {string} code */
  take(code) {
    this.fill(
      [...code].map((color, place) => (this.#held.has(place) ? this.#colors[place] : color)),
    );
  }

  /** Empties it for the next guess, but for the pegs that are held. */
  carryOver() {
    this.fill(this.#colors.map((color, place) => (this.#held.has(place) ? color : null)));
  }

  /** @param {string} color */
  place(color, place = this.#cursor) {
    if (place === this.#colors.length) return;
    this.#set(place, color);
    announce(t("draft.inPeg", { color: spelt(color, this.#rules), peg: place + 1 }));
    this.#moveToGap(place);
  }

  /** @param {number} one @param {number} other */
  swap(one, other) {
    const colors = [...this.#colors];
    [colors[one], colors[other]] = [colors[other], colors[one]];
    this.fill(colors);
  }

  /** By default the peg at the cursor, or else the nearest before it that is not held. */
  erase(place = this.#lastErasable()) {
    if (place < 0) return;
    this.#set(place, null);
    announce(t("draft.pegErased", { peg: place + 1 }));
    this.moveTo(place);
  }

  /**
   * Gives what came of it, in words. One peg must stay free, or the next row would be full from the
   * start, and a second press of Enter would spend an attempt on it.
   */
  toggleHold(place = this.#lastFilled()) {
    if (!this.#colors[place]) return t("draft.placePegFirst");
    if (this.#held.delete(place)) return t("draft.pegNoLonger", { peg: place + 1 });
    if (this.#held.size === this.#colors.length - 1) return t("draft.onePegMust");
    this.#held.add(place);
    this.#moveToGap(place);
    return t("draft.pegHeldCarries", { peg: place + 1 });
  }

  /** @param {number} by */
  step(by) {
    this.moveTo(Math.max(0, Math.min(this.#colors.length - 1, this.#cursor + by)));
    announce(this.#label(this.#cursor));
  }

  /** @param {number} cursor */
  moveTo(cursor) {
    this.#cursor = cursor;
  }

  /** @param {number} place @param {string | null} color */
  #set(place, color) {
    if (color !== this.#colors[place]) this.#held.delete(place);
    this.#colors[place] = color;
  }

  #lastFilled() {
    return this.#colors.findLastIndex((color, place) => color && place <= this.#cursor);
  }

  #lastErasable() {
    return this.#colors.findLastIndex(
      (color, place) =>
        color && (place === this.#cursor || (place < this.#cursor && !this.#held.has(place))),
    );
  }

  /** @param {number} place */
  #isRepeated(place) {
    const color = this.#colors[place];
    const uses = this.#colors.filter((other) => other && other === color);
    return !this.#rules.repeats_in_guesses && uses.length > 1;
  }

  /** @param {number} place */
  #label(place) {
    const color = spelt(this.#colors[place] ?? "", this.#rules) || t("peg.empty");
    const remarks = [
      this.#held.has(place) && t("peg.held"),
      this.#isRepeated(place) && t("peg.repeated"),
    ];
    return inARow([t("peg.label", { peg: place + 1, color }), ...remarks]);
  }

  /** @param {number} from */
  #moveToGap(from) {
    const gaps = [this.#colors.indexOf(null, from), this.#colors.indexOf(null)];
    this.moveTo(gaps.find((gap) => gap >= 0) ?? this.#colors.length);
  }
}
