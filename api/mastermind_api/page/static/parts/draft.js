// The guess that is being typed: its pegs and the cursor. It survives a reload.

import { announce } from "../lib/dom.js";
import { spelt } from "../lib/words.js";
import { peg } from "./pegs.js";

export class Draft {
  /** @type {(string | null)[]} */
  #colors = [];
  #cursor = 0; // One past the last peg once the row is full.
  #attempts; // How many guesses the game had when the row was typed.
  #game;
  #store;

  /** @param {Game} game @param {import("../lib/store.js").Store} store */
  constructor(game, store) {
    const saved = store.recall(`draft:${game.id}`);
    this.#game = game;
    this.#store = store;
    this.#attempts = saved?.attempts ?? game.attempts;
    this.fill(saved?.colors ?? []);
  }

  get colors() {
    return [...this.#colors];
  }

  /** The guess, or null while a peg is missing. */
  get guess() {
    return this.#colors.includes(null) ? null : this.#colors.join("");
  }

  /** Empties the row once the game shows it as played, whether or not its reply arrived. @param {Game} game */
  follow({ attempts, guesses, status }) {
    const isOver = status !== "in_progress";
    if (attempts === this.#attempts && !isOver) return;
    const isPlayed = guesses.slice(this.#attempts).some(({ guess }) => guess === this.guess);
    this.#attempts = attempts;
    this.fill(isPlayed || isOver ? [] : this.#colors);
  }

  /** @param {(place: number) => void} choose */
  slots(choose) {
    return this.#colors.map((color, place) =>
      peg("button", color, this.#game, {
        "aria-label": this.#label(place),
        "aria-current": String(place === this.#cursor),
        onclick: () => choose(place),
      }),
    );
  }

  /** @param {(string | null)[]} colors */
  fill(colors) {
    this.#colors = Array.from(
      { length: this.#game.code_size },
      (_, place) => colors[place] ?? null,
    );
    this.#moveToGap(0);
  }

  /** @param {string} color */
  place(color) {
    if (this.#cursor === this.#colors.length) return;
    this.#colors[this.#cursor] = color;
    announce(`${spelt(color, this.#game)} in peg ${this.#cursor + 1}`);
    this.#moveToGap(this.#cursor);
  }

  erase() {
    const place = this.#colors.slice(0, this.#cursor + 1).findLastIndex(Boolean);
    if (place < 0) return;
    this.#colors[place] = null;
    announce(`Peg ${place + 1} erased`);
    this.moveTo(place);
  }

  /** @param {number} by */
  step(by) {
    this.moveTo(Math.max(0, Math.min(this.#colors.length - 1, this.#cursor + by)));
    announce(this.#label(this.#cursor));
  }

  /** @param {number} cursor */
  moveTo(cursor) {
    this.#cursor = cursor;
    const saved = { attempts: this.#attempts, colors: this.#colors };
    this.#store.remember(`draft:${this.#game.id}`, this.#colors.some(Boolean) ? saved : null);
  }

  /** @param {number} place */
  #label(place) {
    return `Peg ${place + 1}: ${spelt(this.#colors[place] ?? "", this.#game) || "empty"}`;
  }

  /** @param {number} from */
  #moveToGap(from) {
    const gaps = [this.#colors.indexOf(null, from), this.#colors.indexOf(null)];
    this.moveTo(gaps.find((gap) => gap >= 0) ?? this.#colors.length);
  }
}
