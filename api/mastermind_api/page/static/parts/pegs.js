// Pegs, and lines of them.

import { lookOf } from "../lib/colors.js";
import { html } from "../lib/dom.js";

/** @typedef {import("../lib/dom.js").Attributes} Attributes */

const HIDDEN = { class: "peg", "data-color": "?", "--color": "#a69c94", "--label": "#17120f" };

/** @param {"span" | "button"} tag @param {string | null} color Null is an empty hole. @param {Rules} rules @param {Attributes} attributes */
export function peg(tag, color, rules, attributes = {}) {
  const look = color ? lookOf(color, rules) : null;
  const paint = look && { "data-color": color, "--color": look.hue, "--label": look.ink };
  return html(tag, { class: "peg", ...paint, ...attributes }, look?.label);
}

/** On one line, or on lines of even length. @param {HTMLElement[]} pegs @param {Attributes} attributes */
export function line(pegs, attributes = {}, mostOnALine = 8) {
  const columns = Math.ceil(pegs.length / Math.ceil(pegs.length / mostOnALine));
  return html("span", { class: "pegs", "--columns": columns, ...attributes }, ...pegs);
}

/** @param {string | (string | null)[] | null} code Null is a code that is hidden. @param {Rules} rules */
export function codePegs(code, rules) {
  const pegs = code
    ? [...code].map((color) => peg("span", color, rules))
    : Array.from({ length: rules.code_size }, () => html("span", HIDDEN, "?"));
  return line(pegs, { "aria-hidden": true });
}

/** The colors to choose from, each above its name and any key that its peg does not show. @param {Rules} rules @param {(color: string, event: MouseEvent) => void} choose */
export function palette(rules, choose) {
  const swatches = [...rules.colors].map((color) => {
    const { name, label, key } = lookOf(color, rules);
    const onclick = (/** @type {MouseEvent} */ event) => choose(color, event);
    const attributes = { "aria-label": name, "aria-keyshortcuts": key, onclick };
    return html(
      "span",
      { class: "swatch" },
      peg("button", color, rules, attributes),
      name !== label && html("span", { "aria-hidden": true }, name),
      key !== label && html("kbd", { "aria-hidden": true }, key),
    );
  });
  const group = { id: "palette", role: "group", "aria-label": "Colors" };
  return rules.color_names
    ? line(swatches, { ...group, class: "pegs named" }, 6)
    : line(swatches, group, 7);
}
