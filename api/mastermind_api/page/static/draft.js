// The guess in the making: its pegs, the cursor, and the buttons that show them.

import { paint } from "./board.js";
import { announce, html } from "./dom.js";
import { recall, remember } from "./store.js";

export class Draft {
  #letters;
  #cursor; // One past the last peg once the row is full.
  #turn;

  constructor(game) {
    this.#turn = `${game.id} ${game.attempts}`;
    const saved = recall("draft");
    this.slots = Array.from({ length: game.code_size }, (_, place) => {
      const slot = html("button", { class: "peg" });
      slot.addEventListener("click", () => this.#moveTo(place));
      return slot;
    });
    this.fill(saved?.turn === this.#turn ? saved.letters : this.slots.map(() => null));
  }

  /** The guess, or null while a peg is missing. */
  get guess() {
    return this.#letters.includes(null) ? null : this.#letters.join("");
  }

  fill(letters) {
    this.#letters = [...letters];
    this.#moveToGap(0);
  }

  place(letter) {
    if (this.#cursor === this.slots.length) return;
    this.#letters[this.#cursor] = letter;
    announce(`${letter} in peg ${this.#cursor + 1}`);
    this.#moveToGap(this.#cursor);
  }

  erase() {
    const upToCursor = this.#letters.slice(0, this.#cursor + 1);
    const place = upToCursor.findLastIndex(Boolean);
    if (place < 0) return;
    this.#letters[place] = null;
    announce(`Peg ${place + 1} erased`);
    this.#moveTo(place);
  }

  step(by) {
    this.#moveTo(Math.max(0, Math.min(this.slots.length - 1, this.#cursor + by)));
    announce(this.slots[this.#cursor].ariaLabel);
  }

  #moveToGap(from) {
    const gaps = [this.#letters.indexOf(null, from), this.#letters.indexOf(null)];
    this.#moveTo(gaps.find((gap) => gap >= 0) ?? this.slots.length);
  }

  #moveTo(cursor) {
    this.#cursor = cursor;
    this.slots.forEach((slot, place) => {
      paint(slot, this.#letters[place]);
      slot.ariaLabel = `Peg ${place + 1}: ${this.#letters[place] ?? "empty"}`;
      slot.ariaCurrent = place === cursor ? "true" : null;
    });
    remember("draft", { turn: this.#turn, letters: this.#letters });
  }
}
