// The part of a form that chooses a board.

import { html } from "../lib/dom.js";
import { CLASSIC } from "../lib/rules.js";
import { checkbox, field, numberField } from "../parts/fields.js";

const PRESETS = [
  { name: "Classic", about: "4 pegs, 6 colors", rules: CLASSIC },
  {
    name: "Super",
    about: "5 pegs, 8 colors",
    rules: { code_size: 5, nb_colors: 8, max_attempts: 12 },
  },
  {
    name: "Bulls and Cows",
    about: "4 digits, no repeats",
    rules: { code_size: 4, colors: "0123456789", max_attempts: 12, allow_repeats: false },
  },
  { name: "Custom", about: "Your own rules", rules: null },
];

export function boardChoice() {
  const radios = PRESETS.map((_, index) =>
    html("input", { type: "radio", name: "preset", checked: !index }),
  );
  const tiles = PRESETS.map(({ name, about }, index) =>
    html("label", {}, radios[index], html("b", {}, name), html("span", {}, about)),
  );
  const presets = html("fieldset", { class: "presets", "aria-label": "Board" }, ...tiles);
  const [custom, hard] = [
    customBoard(),
    checkbox("Hard mode: each guess must fit the scores so far"),
  ];
  const preset = () => PRESETS[radios.findIndex((radio) => radio.checked)].rules;
  const update = () => {
    custom.node.hidden = custom.node.disabled = preset() !== null;
  };
  presets.addEventListener("change", update);
  update();
  return {
    nodes: [presets, custom.node, hard.node],
    rules: () => ({ ...(preset() ?? custom.rules()), hard_mode: hard.input.checked }),
  };
}

function customBoard() {
  const [pegs, colors] = [numberField("Pegs", 32, 4), numberField("Colors", 26, 6)];
  const [attempts, repeats] = [
    numberField("Attempts", 1000, null),
    checkbox("Colors may repeat", true),
  ];
  const own = field("Your own symbols or names", { placeholder: "RGBY, or red green blue" });
  own.node.className = "whole";
  own.input.addEventListener("input", () => {
    colors.input.disabled = own.input.value.trim() !== "";
  });

  function palette() {
    const words = own.input.value.split(/[\s,]+/).filter(Boolean);
    if (words.length === 0) return { nb_colors: colors.input.valueAsNumber };
    if (words.length > 1 && words.some((word) => /\p{L}{2}/u.test(word)))
      return { color_names: words };
    return { colors: [...words.join("").replaceAll("\ufe0f", "")] };
  }

  const fields = [pegs, colors, attempts, own, repeats].map(({ node }) => node);
  return {
    node: html("fieldset", { class: "numbers", "aria-label": "Custom rules" }, ...fields),
    rules: () => ({
      code_size: pegs.input.valueAsNumber,
      ...palette(),
      max_attempts: attempts.input.valueAsNumber || null,
      allow_repeats: repeats.input.checked,
    }),
  };
}
