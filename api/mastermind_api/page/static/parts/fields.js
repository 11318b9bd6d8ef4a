// Inputs with their labels.

import { html } from "../lib/dom.js";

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

/** @param {string} label */
export const codeField = (label) =>
  field(label, { autocapitalize: "characters", placeholder: "Random" });

/** @param {string} label */
export function checkbox(label, checked = false) {
  const input = html("input", { type: "checkbox", checked });
  return { input, node: html("label", { class: "check" }, input, label) };
}
