// Setting a code for others to break, with pegs.

import { ApiError } from "../lib/api.js";
import { html, quiet } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t } from "../lib/language.js";
import { patch } from "../lib/patch.js";
import { Draft } from "./draft.js";
import { dragging } from "./drag.js";
import { meaningOf } from "./keys.js";
import { line, palette } from "./pegs.js";

export class CodeChoice {
  #label;
  #rules = /** @type {RowRules} */ ({});
  #draft = /** @type {Draft} */ ({});

  /** @param {string} label */
  constructor(label) {
    this.#label = label;
  }

  /** As the API takes it. Null asks for a random one. */
  get code() {
    const { code, isBegun } = this.#draft;
    const detail = t("codeChoice.finishYourCode");
    if (isBegun && !code) throw new ApiError({ error: "worded", detail });
    return code ? [...code] : null;
  }

  /** A change of board empties the row. @param {Palette & Pick<Shape, "code_size" | "allow_repeats">} board */
  draw({ colors, color_names, code_size, allow_repeats }) {
    const rules = { colors, color_names, code_size, repeats_in_guesses: allow_repeats };
    if (JSON.stringify(rules) !== JSON.stringify(this.#rules))
      [this.#rules, this.#draft] = [rules, new Draft(rules)];
    return this.#drawing();
  }

  /** @returns {HTMLElement} */
  #drawing() {
    const draft = this.#draft;
    /** @template Given @param {(given: Given) => unknown} change */
    const redrawing = (change) => (/** @type {Given} */ given) => {
      change(given);
      const shown = [...document.querySelectorAll(".code-choice")].at(-1);
      if (shown) patch(shown, this.#drawing());
    };
    const slots = draft.slots((place) => ({
      onclick: redrawing(() => draft.moveTo(place)),
      onpointerdown: dragging(
        redrawing((to) => (to === null ? draft.erase(place) : draft.swap(place, to))),
      ),
    }));
    const colors = palette(this.#rules, (color) => ({
      onclick: redrawing(() => draft.place(color)),
      onpointerdown: dragging(redrawing((to) => to !== null && draft.place(color, to))),
    }));
    const erase = {
      type: "button",
      class: "plain",
      "aria-label": t("common.erase"),
      onclick: redrawing(() => draft.erase()),
    };
    return html(
      "fieldset",
      { class: "code-choice", onkeydown: redrawing((event) => this.#press(event)) },
      html("legend", {}, this.#label),
      html("div", { class: "current" }, line(slots), html("button", erase, icon("erase"))),
      colors,
      quiet(t("codeChoice.leaveEmptyRandom")),
    );
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const meant = meaningOf(event, this.#rules);
    if (typeof meant === "object") this.#draft.place(meant.color);
    else if (meant === "erase") this.#draft.erase();
    else if (meant === "left" || meant === "right") this.#draft.step(meant === "left" ? -1 : 1);
  }
}
