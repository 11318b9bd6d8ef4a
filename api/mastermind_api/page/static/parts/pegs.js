// Pegs, pins, and lines of them.

import { lookOf } from "../lib/colors.js";
import { html } from "../lib/dom.js";
import { t } from "../lib/language.js";

/** @typedef {import("../lib/dom.js").Attributes} Attributes */

const MAX_PINS = 8;
const MOST_ON_A_LINE = 8;

/** @param {"span" | "button"} tag @param {string | null} color Null is an empty hole. @param {Palette} rules @param {Attributes} attributes */
export function peg(tag, color, rules, attributes = {}) {
  const look = color ? lookOf(color, rules) : null;
  const paint = look && {
    "data-color": color,
    "data-ringed": look.isRinged,
    "--color": look.hue,
    "--label": look.ink,
  };
  const type = tag === "button" && tag; // Or in a form it would submit.
  return html(tag, { class: "peg", type, translate: "no", ...paint, ...attributes }, look?.label);
}

/** On one line, or on lines of even length. @param {HTMLElement[]} pegs @param {Attributes} attributes */
export function line(pegs, attributes = {}, mostOnALine = MOST_ON_A_LINE) {
  const columns = Math.ceil(pegs.length / Math.ceil(pegs.length / mostOnALine));
  return html("span", { class: "pegs", "--columns": columns, ...attributes }, ...pegs);
}

/** @param {string | null[] | null} code Null is a code that is hidden. @param {Palette & {code_size: number}} rules */
export function codePegs(code, rules) {
  const pegs = code
    ? [...code].map((color, place) => peg("span", color, rules, { "--place": place }))
    : Array.from({ length: rules.code_size }, () => html("span", { class: "peg covered" }, "?"));
  return line(pegs, { "aria-hidden": true });
}

/** @param {string} kind */
export const pin = (kind) => html("span", { class: `pin ${kind}` });

/** @param {number} size @param {{exact: number, misplaced: number} | null} scored */
export function pins(size, scored = null) {
  const { exact = 0, misplaced = 0 } = scored ?? {};
  if (size > MAX_PINS) {
    const counts = [
      pin("exact"),
      html("span", {}, exact),
      pin("misplaced"),
      html("span", {}, misplaced),
    ];
    return html("span", { class: "pins counted", "aria-hidden": true }, ...(scored ? counts : []));
  }
  const all = Array.from({ length: size }, (_, index) =>
    pin(index < exact ? "exact" : index < exact + misplaced ? "misplaced" : ""),
  );
  const columns = Math.ceil(size / 2);
  return html(
    "span",
    { class: columns > 3 ? "pins many" : "pins", "aria-hidden": true, "--columns": columns },
    ...all,
  );
}

/**
 * The colors to choose from, each above its name and any key that its peg does not show.
 * @param {Palette} rules @param {(color: string, name: string) => Attributes} attributesOf
 */
export function palette(rules, attributesOf) {
  const swatches = [...rules.colors].map((color) => {
    const { name, label, key } = lookOf(color, rules);
    const attributes = {
      "aria-label": name,
      "aria-keyshortcuts": key,
      ...attributesOf(color, name),
    };
    return html(
      "span",
      { class: "swatch", translate: "no" },
      peg("button", color, rules, attributes),
      name !== label && html("span", { "aria-hidden": true }, name),
      key !== label && html("kbd", { "aria-hidden": true }, key),
    );
  });
  const group = { class: "pegs palette", role: "group", "aria-label": t("common.colors") };
  return rules.color_names
    ? line(swatches, { ...group, class: "pegs palette named" }, 6)
    : line(swatches, group, swatches.length > 16 ? 9 : MOST_ON_A_LINE);
}

/** Its key makes each number a new element: WebKit does not repaint changed text in a sticky row that moves. @param {number} attempt */
export const rowNumber = (attempt) =>
  html("span", { class: "number", "data-key": attempt, "aria-hidden": true }, attempt);
