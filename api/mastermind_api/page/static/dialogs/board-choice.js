// The part of a form that chooses a board. It starts as it was last used.

import { LETTERS } from "../lib/colors.js";
import { html } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { presets } from "../lib/rules.js";
import { boardName } from "../lib/words.js";
import { checkbox, field, numberField } from "../parts/fields.js";

const MAX_PEGS = 32;
const COMMA = /[,،，、]/; // Also the Arabic and the Chinese ones.
// What a player sees as one symbol: a flag, or a character with whatever modifies or joins it.
const SYMBOL = /\p{RI}{2}|.(?:\p{EMod}|\p{M}|\u200d.)*/gu;

/** Large radio buttons, of which the first is chosen. @param {string} label @param {{name: string, about: string}[]} choices */
export function tiles(label, choices) {
  const radios = choices.map((_, index) =>
    html("input", { type: "radio", name: label, checked: !index }),
  );
  const labels = choices.map(({ name, about }, index) =>
    html("label", {}, radios[index], html("b", {}, name), html("span", {}, about)),
  );
  return { radios, node: html("fieldset", { class: "presets", "aria-label": label }, ...labels) };
}

/** @param {import("../lib/store.js").Store} store */
export function boardChoice(store) {
  const choices = [
    ...presets().map((preset) => ({ ...preset, about: boardName(preset.rules) })),
    { name: t("board.custom"), about: t("boardChoice.yourOwnRules"), rules: null },
  ];
  const { radios, node: named } = tiles(t("boardChoice.board"), choices);
  const [custom, hard] = [customBoard(), checkbox(t("boardChoice.hardModeEach"))];
  const node = html("div", { class: "stack" }, named, custom.node, hard.node);
  const inputs = [...node.querySelectorAll("input")];
  const preset = () => choices[radios.findIndex((radio) => radio.checked)].rules;

  function update() {
    custom.node.hidden = custom.node.disabled = preset() !== null;
    custom.update();
  }

  const chosen = () => ({ ...(preset() ?? custom.rules()), hard_mode: hard.input.checked });

  /** For a form that is being sent. */
  function rules() {
    store.remember(
      "last-board",
      inputs.map(({ checked, value }) => ({ checked, value })),
    );
    return chosen();
  }

  const last = store.recall("last-board");
  if (last?.length === inputs.length)
    for (const [index, input] of inputs.entries()) Object.assign(input, last[index]);
  node.addEventListener("input", update);
  update();
  return { node, rules, preview: () => previewOf(chosen()) };
}

/**
 * The pegs and colors that a game made with these fields will have. Fields that the server will
 * refuse still give something that can be drawn.
 * @param {{colors?: string | string[], color_names?: string[], nb_colors?: number, code_size: number, allow_repeats: boolean}} rules
 */
function previewOf({ colors, color_names, nb_colors, code_size, allow_repeats }) {
  const given = [...(colors ?? LETTERS.slice(0, color_names?.length ?? (nb_colors || 1)))];
  const symbols = [...new Set(given.join("").toUpperCase())].slice(0, LETTERS.length);
  return {
    colors: symbols.join("") || "A",
    color_names: color_names?.slice(0, LETTERS.length) ?? null,
    code_size: Math.max(1, Math.min(Math.floor(code_size) || 1, MAX_PEGS)),
    allow_repeats,
  };
}

function customBoard() {
  const [pegs, colors] = [
    numberField(t("boardChoice.pegs"), MAX_PEGS, 4),
    numberField(t("common.colors"), 26, 6),
  ];
  const [attempts, repeats] = [
    numberField(t("column.attempts"), 1000, null),
    checkbox(t("boardChoice.colorsMayRepeat"), true),
  ];
  const own = field(t("boardChoice.yourOwnSymbols"), {
    placeholder: t("boardChoice.rgbyRedGreen"),
  });
  const inGuesses = checkbox(t("boardChoice.guessesMayStill"));
  own.node.className = "whole";

  function palette() {
    const text = own.input.value.replaceAll("\ufe0f", "");
    // Between commas, "sky blue" is one color. A name is one word, so it becomes "sky_blue".
    const words = text
      .split(COMMA.test(text) ? COMMA : /\s+/)
      .map((word) => word.trim().replace(/[\s-]+/g, "_"))
      .filter(Boolean);
    if (words.length === 0) return { nb_colors: colors.input.valueAsNumber };
    if (words.length > 1 && words.some((word) => /\p{L}{2}/u.test(word)))
      return { color_names: words };
    return { colors: [...(words.join("").replaceAll("_", "").match(SYMBOL) ?? [])] };
  }

  const fields = [pegs, colors, attempts, own, repeats, inGuesses].map(({ node }) => node);
  return {
    node: html(
      "fieldset",
      { class: "numbers", "aria-label": t("boardChoice.customRules") },
      ...fields,
    ),
    update() {
      colors.input.disabled = own.input.value.trim() !== "";
      inGuesses.node.hidden = repeats.input.checked;
    },
    rules: () => ({
      code_size: pegs.input.valueAsNumber,
      ...palette(),
      max_attempts: attempts.input.valueAsNumber || null,
      allow_repeats: repeats.input.checked,
      repeats_in_guesses: repeats.input.checked || inGuesses.input.checked,
    }),
  };
}
