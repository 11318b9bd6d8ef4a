// Filling the current row by tap, key or drag, with the aids to thinking. For games and puzzles.

import { byId, html } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t } from "../lib/language.js";
import { sentences, spelt } from "../lib/words.js";
import { Draft } from "./draft.js";
import { dragging } from "./drag.js";
import { ignoreSecondTap, meaningOf } from "./keys.js";
import { palette, peg } from "./pegs.js";

/** @type {Record<string, string | undefined>} */
const NEXT_NOTE = { none: "out", out: "sure" };

/** @param {string} color Its name. @param {string | undefined} note */
function withNote(color, note) {
  if (note === "sure") return t("notes.sure", { color });
  return note ? t("notes.out", { color }) : color;
}

/**
 * @typedef {object} Owner
 * @property {() => unknown} check
 * @property {(text: string) => void} say
 */

/** The row and the notes are kept in the browser, under the game's id. */
export class Editor {
  draft = /** @type {Draft} */ ({});
  /** @type {(() => unknown)[] | null} While a guess is on its way: what has been typed since. */
  typedAhead = null;
  #screen;
  #owner;
  /** @type {string | null} */
  #id = null;
  #position = /** @type {Position} */ ({});
  #attempts = 0; // How many guesses there were when the row was typed.
  #isNoting = false;

  /** @param {import("../lib/screen.js").Screen} screen @param {Owner} owner */
  constructor(screen, owner) {
    this.#screen = screen;
    this.#owner = owner;
    document.addEventListener("keydown", (event) => this.#press(event), { signal: screen.signal });
  }

  /**
   * Call before each drawing. It empties the row once that shows as played, whether or not the
   * reply arrived.
   * @param {string} id @param {Position} position
   */
  follow(id, position) {
    const [{ store }, { guesses, status }] = [this.#screen.app, position];
    if (id !== this.#id) {
      const saved = store.recall(`draft:${id}`) ?? {};
      [this.draft, this.#attempts] = [new Draft(position, saved), saved.attempts ?? guesses.length];
    }
    [this.#id, this.#position] = [id, position];
    if (status !== "in_progress") {
      for (const kept of ["draft", "notes"]) store.remember(`${kept}:${id}`, null);
    } else if (guesses.length !== this.#attempts) {
      const news = guesses.slice(this.#attempts);
      if (news.some(({ guess }) => guess === this.draft.code)) this.draft.carryOver();
      this.#attempts = guesses.length;
      this.#save();
    }
  }

  /** The row and the notes go on under this id, once a game that was only shown has been made. @param {string} id */
  passTo(id) {
    const { store } = this.#screen.app;
    for (const kept of ["draft", "notes"]) {
      store.remember(`${kept}:${id}`, store.recall(`${kept}:${this.#id}`));
      store.remember(`${kept}:${this.#id}`, null);
    }
  }

  /** Does it now, or after the guess that is on its way. @param {() => unknown} action */
  input(action) {
    if (this.typedAhead) return this.typedAhead.push(action);
    if (!byId("controls")) return;
    const outcome = action();
    this.#save();
    this.#screen.redraw();
    return outcome;
  }

  #save() {
    const saved = { ...this.draft.saved, attempts: this.#attempts };
    this.#screen.app.store.remember(`draft:${this.#id}`, saved.colors.some(Boolean) ? saved : null);
  }

  slots() {
    return this.draft.slots((place) => ({
      onclick: this.#tap(() => (this.#isNoting ? this.#hold(place) : this.draft.moveTo(place))),
      oncontextmenu: this.#tap(() => this.#hold(place)),
      onpointerdown: this.#drag((to) =>
        to === null ? this.draft.erase(place) : this.draft.swap(place, to),
      ),
    }));
  }

  /** The pegs of an earlier guess. Tab skips them, as typing a color is quicker. @param {string} guess @param {string} name */
  pegTakers(guess, name) {
    const notes = this.#notes;
    return [...guess].map((color, place) =>
      peg("button", color, this.#position, {
        "aria-label": t("row.takePeg", {
          color: spelt(color, this.#position),
          peg: place + 1,
          row: name,
        }),
        "data-note": notes[color],
        tabindex: -1,
        onclick: this.#tap(() =>
          this.#isNoting ? this.#note(color) : this.draft.place(color, place),
        ),
        onpointerdown: this.#dragColor(color),
      }),
    );
  }

  /** @param {string} guess @param {number} attempt @param {string} name */
  rowTaker(guess, attempt, name) {
    const [label, onclick] = [
      t("row.takeAll", { row: name }),
      this.#tap(() => this.draft.take(guess)),
    ];
    return html("button", { class: "number", "aria-label": label, title: label, onclick }, attempt);
  }

  /** @param {import("../lib/dom.js").Child} hint */
  controls(hint = null) {
    const notes = this.#notes;
    const colors = palette(this.#position, (color, name) => ({
      "aria-label": withNote(name, notes[color]),
      "data-note": notes[color],
      onclick: this.#tap(() => this.#choose(color)),
      oncontextmenu: this.#tap(() => this.#note(color)),
      onpointerdown: this.#dragColor(color),
    }));
    /** @param {MouseEvent} event */
    const check = (event) => {
      if (event.detail && this.draft.code) ignoreSecondTap(event);
      this.input(() => this.#check());
    };
    const erase = {
      "aria-label": t("common.erase"),
      title: t("common.erase"),
      onclick: this.#tap(() => this.draft.erase()),
    };
    const noting = {
      "aria-pressed": String(this.#isNoting),
      onclick: () => this.input(() => this.#toggleNotes()),
    };
    const isDisabled = String(this.typedAhead !== null || !this.draft.code);
    const submit = { id: "submit", class: "primary", "aria-disabled": isDisabled, onclick: check };
    return html(
      "div",
      { id: "controls", "data-noting": this.#isNoting },
      colors,
      html(
        "div",
        { class: "keys" },
        html("button", erase, icon("erase")),
        html("button", noting, t("editor.notes")),
        hint,
        html("button", { ...submit, "aria-label": t("editor.checkGuess") }, t("editor.check")),
      ),
    );
  }

  /** @returns {Record<string, string | undefined>} */
  get #notes() {
    return this.#screen.app.store.recall(`notes:${this.#id}`) ?? {};
  }

  /** @param {string} color */
  #note(color) {
    const note = NEXT_NOTE[this.#notes[color] ?? "none"];
    this.#screen.app.store.remember(`notes:${this.#id}`, { ...this.#notes, [color]: note });
    const name = spelt(color, this.#position);
    const isOut = note === "out" ? t("notes.nowOut", { name }) : t("notes.nowNone", { name });
    const said = note === "sure" ? t("notes.nowSure", { name }) : isOut;
    this.#owner.say(sentences(said, this.#isNoting && t("editor.pressNotesAgain")));
  }

  /** @param {number} [place] */
  #hold(place) {
    this.#owner.say(this.draft.toggleHold(place));
  }

  #toggleNotes() {
    this.#isNoting = !this.#isNoting;
    this.#owner.say(this.#isNoting ? t("editor.tapColorCross") : "");
  }

  /** @param {string} color */
  #choose(color) {
    if (this.#isNoting) this.#note(color);
    else this.draft.place(color);
  }

  #check() {
    this.#isNoting = false;
    return this.#owner.check();
  }

  /** A handler for a click, or for a right click or long press. @param {() => unknown} action */
  #tap(action) {
    return (/** @type {MouseEvent} */ event) => {
      event.preventDefault();
      if (event.detail) focusCheck(); // Done by pointer, so a following Enter means "check".
      this.input(action);
    };
  }

  /** @param {(place: number | null) => unknown} drop */
  #drag(drop) {
    return dragging((place) => {
      focusCheck();
      this.input(() => drop(place));
    });
  }

  /** @param {string} color */
  #dragColor(color) {
    return this.#drag((place) => place !== null && this.draft.place(color, place));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const isAtBoard = byId("controls") && !document.querySelector("dialog[open]");
    const meant = isAtBoard && meaningOf(event, this.#position);
    if (!meant) return;
    event.preventDefault();
    focusCheck();
    const commands = {
      check: () => this.#check(),
      erase: () => this.draft.erase(),
      left: () => this.draft.step(-1),
      right: () => this.draft.step(1),
      hold: () => this.#hold(),
      recall: () => {
        const last = this.#position.guesses.at(-1)?.guess;
        if (last) this.draft.take(last);
      },
    };
    this.input(typeof meant === "string" ? commands[meant] : () => this.#choose(meant.color));
  }
}

export const focusCheck = () => byId("submit")?.focus({ preventScroll: true });
