// Inputs with their labels.

import { readCode } from "../lib/colors.js";
import { html, inputOf } from "../lib/dom.js";
import { spelt } from "../lib/words.js";

/** @param {string} label @param {import("../lib/dom.js").Attributes} attributes */
export function field(label, attributes = {}) {
  const input = html("input", { autocomplete: "off", spellcheck: "false", ...attributes });
  return { input, node: html("label", {}, label, input) };
}

/** @param {string} label @param {number} max @param {number | null} value */
export const numberField = (label, max, value) =>
  field(label, {
    type: "number",
    min: 1,
    max,
    value,
    required: value !== null,
    placeholder: "No limit",
  });

/** @param {Rules | string} about The rules of a duel, or else a label. */
export function codeField(about) {
  const label =
    typeof about === "string"
      ? about
      : `Your code for them: ${about.code_size} of ${spelt(about.colors, about, ", ")}`;
  return field(label, { name: "code", autocapitalize: "characters", placeholder: "Random" }).node;
}

/** What was typed in a form's `codeField`. @param {HTMLFormElement} form @param {import("../lib/colors.js").Palette} palette */
export const codeIn = (form, palette) => readCode(inputOf(form, "code").value, palette);

/** @param {string} label */
export function checkbox(label, checked = false, name = "") {
  const input = html("input", { type: "checkbox", checked, name });
  return { input, node: html("label", { class: "check" }, input, label) };
}

/** @template Value @param {string} label @param {Record<string, Value>} choices By their labels. */
export function choice(label, choices) {
  const input = html("select", {}, ...Object.keys(choices).map((text) => html("option", {}, text)));
  return { input, node: html("label", {}, label, input), chosen: () => choices[input.value] };
}
