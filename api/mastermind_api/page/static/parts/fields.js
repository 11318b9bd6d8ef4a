// Inputs with their labels.

import { html } from "../lib/dom.js";
import { t } from "../lib/language.js";

/** @param {string} label @param {import("../lib/dom.js").Attributes} attributes */
export function field(label, attributes = {}) {
  const input = html("input", {
    autocomplete: "off",
    spellcheck: "false",
    dir: "auto",
    ...attributes,
  });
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
    placeholder: t("fields.noLimit"),
  });

/** @param {string} label @param {import("../lib/dom.js").Attributes} attributes */
export function checkbox(label, checked = false, attributes = {}) {
  const input = html("input", { type: "checkbox", checked, ...attributes });
  return { input, node: html("label", { class: "check" }, input, label) };
}

/** @param {string} label @param {Record<string, string>} choices The label of each value. */
export function choice(label, choices) {
  const options = Object.entries(choices).map(([value, text]) => html("option", { value }, text));
  const input = html("select", {}, ...options);
  return { input, node: html("label", {}, label, input) };
}

/** A checkbox that takes effect at once. @param {string} label @param {boolean} isOn @param {(isOn: boolean) => Promise<unknown>} change */
export function liveSwitch(label, isOn, change) {
  /** @param {{target: HTMLInputElement}} event */
  async function onchange({ target }) {
    await change(target.checked);
    target.checked = target.defaultChecked; // As the server now has it.
  }
  return checkbox(label, isOn, { onchange }).node;
}
