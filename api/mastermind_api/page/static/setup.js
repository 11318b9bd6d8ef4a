// The dialog that chooses rules, for a game or for a challenge.

import { byId } from "./dom.js";

export const PRESETS = {
  classic: { code_size: 4, nb_colors: 6, max_attempts: 10 },
  super: { code_size: 5, nb_colors: 8, max_attempts: 12 },
  bulls: { code_size: 4, nb_colors: 10, max_attempts: 12, allow_repeats: false },
};

const form = byId("setup-form");
let purpose = null;

/** `start` gets the chosen fields, and `started` its result. If it fails, the dialog says why. */
export function chooseRules({ title, button, withCode, start, started }) {
  purpose = { start, started };
  byId("setup-title").textContent = title;
  byId("setup-submit").textContent = button;
  byId("setup-error").textContent = "";
  byId("code-field").hidden = !withCode;
  form.elements.code.value = "";
  showCustomFields();
  byId("setup").showModal();
}

function showCustomFields() {
  byId("custom").hidden = byId("custom").disabled = form.elements.preset.value !== "custom";
}

function chosenFields() {
  const fields = form.elements;
  const board = PRESETS[fields.preset.value] ?? {
    code_size: fields.code_size.valueAsNumber,
    nb_colors: fields.nb_colors.valueAsNumber,
    max_attempts: fields.max_attempts.valueAsNumber || null,
    allow_repeats: fields.allow_repeats.checked,
  };
  return { ...board, hard_mode: fields.hard_mode.checked, code: fields.code.value.trim() || null };
}

form.addEventListener("change", showCustomFields);
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  byId("setup-submit").disabled = true;
  try {
    const made = await purpose.start(chosenFields());
    byId("setup").close();
    purpose.started(made);
  } catch (failure) {
    byId("setup-error").textContent = failure.message;
  }
  byId("setup-submit").disabled = false;
});
