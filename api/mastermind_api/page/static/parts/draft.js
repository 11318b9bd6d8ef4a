// The guess in the making: its pegs, the cursor, and the buttons that show them.

import { announce, html } from "../lib/dom.js";
import { spelt } from "../lib/words.js";
import { paint } from "./pegs.js";

export class Draft {
  /** @type {(string | null)[]} */
  #colors = [];
  #cursor = 0; // One past the last peg once the row is full.
  #game;
  #store;

  /** It starts as it was left. @param {Game} game @param {import("../lib/store.js").Store} store */
  constructor(game, store) {
    this.#game = game;
    this.#store = store;
    this.slots = Array.from({ length: game.code_size }, (_, place) => {
      const slot = html("button", { class: "peg" });
      slot.addEventListener("click", () => this.#moveTo(place));
      return slot;
    });
    const saved = store.recall(`draft:${game.id}`);
    this.fill(saved?.attempts === game.attempts ? saved.colors : []);
  }

  get colors() {
    return [...this.#colors];
  }

  /** The guess, or null while a peg is missing. */
  get guess() {
    return this.#colors.includes(null) ? null : this.#colors.join("");
  }

  /** @param {(string | null)[]} colors */
  fill(colors) {
    this.#colors = this.slots.map((_, place) => colors[place] ?? null);
    this.#moveToGap(0);
  }

  /** @param {string} color */
  place(color) {
    if (this.#cursor === this.slots.length) return;
    this.#colors[this.#cursor] = color;
    announce(`${spelt(color, this.#game)} in peg ${this.#cursor + 1}`);
    this.#moveToGap(this.#cursor);
  }

  erase() {
    const place = this.#colors.slice(0, this.#cursor + 1).findLastIndex(Boolean);
    if (place < 0) return;
    this.#colors[place] = null;
    announce(`Peg ${place + 1} erased`);
    this.#moveTo(place);
  }

  /** @param {number} by */
  step(by) {
    this.#moveTo(Math.max(0, Math.min(this.slots.length - 1, this.#cursor + by)));
    announce(this.#label(this.#cursor));
  }

  /** @param {number} place */
  #label(place) {
    return `Peg ${place + 1}: ${spelt(this.#colors[place] ?? "", this.#game) || "empty"}`;
  }

  /** @param {number} from */
  #moveToGap(from) {
    const gaps = [this.#colors.indexOf(null, from), this.#colors.indexOf(null)];
    this.#moveTo(gaps.find((gap) => gap >= 0) ?? this.slots.length);
  }

  /** @param {number} cursor */
  #moveTo(cursor) {
    this.#cursor = cursor;
    this.slots.forEach((slot, place) => {
      paint(slot, this.#colors[place], this.#game);
      slot.setAttribute("aria-label", this.#label(place));
      slot.setAttribute("aria-current", String(place === cursor));
    });
    const saved = { attempts: this.#game.attempts, colors: this.#colors };
    this.#store.remember(`draft:${this.#game.id}`, this.#colors.some(Boolean) ? saved : null);
  }
}
