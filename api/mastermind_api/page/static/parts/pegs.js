// How a game's colors look. A peg always shows its symbol too, so no hue has to be told apart.

import { html } from "../lib/dom.js";

const HUES = {
  red: "#ff7066",
  blue: "#5aa9ff",
  green: "#4fd17e",
  yellow: "#ffd93d",
  purple: "#c58bff",
  orange: "#ff9f43",
  cyan: "#5ee3e3",
  pink: "#ffb0d9",
  white: "#f4f2ea",
  brown: "#b8966e",
};
const BY_NAME = new Map(
  Object.entries({ ...HUES, violet: HUES.purple, grey: "#bbb", gray: "#bbb", black: "#8a8a8a" }),
);
const BY_INITIAL = new Map(
  [...BY_NAME].reverse().map(([name, hue]) => [name[0].toUpperCase(), hue]),
);
const HIDDEN = "#a69c94";

/** @param {string} color @param {Rules} rules */
function hueOf(color, { colors, color_names }) {
  if (/\p{Extended_Pictographic}/u.test(color)) return HUES.white;
  const all = [...colors];
  const index = all.indexOf(color);
  // As in RGBY. The plain letters start with A, which is no color's initial.
  const areInitials = !color_names && all.every((one) => BY_INITIAL.has(one));
  const meant = areInitials
    ? BY_INITIAL.get(color)
    : BY_NAME.get(color_names?.[index].toLowerCase() ?? "");
  return meant ?? Object.values(HUES)[index] ?? `hsl(${index * 137}deg 70% 74%)`;
}

/** Null is an empty hole. @template {HTMLElement} Peg @param {Peg} peg @param {string | null} color @param {Rules} rules */
export function paint(peg, color, rules) {
  peg.textContent = color ?? "";
  if (color) {
    peg.dataset.color = color;
    peg.style.setProperty("--color", hueOf(color, rules));
  } else {
    delete peg.dataset.color;
  }
  return peg;
}

/** On one line, or on lines of even length. @param {HTMLElement[]} pegs @param {import("../lib/dom.js").Attributes} attributes */
export function line(pegs, attributes = {}, mostOnALine = 8) {
  const columns = Math.ceil(pegs.length / Math.ceil(pegs.length / mostOnALine));
  return html("span", { class: "pegs", "--columns": columns, ...attributes }, ...pegs);
}

/** Null is a code that is hidden. @param {string | (string | null)[] | null} code @param {Rules} rules */
export function codePegs(code, rules) {
  const hidden = () => html("span", { class: "peg", "data-color": "?", "--color": HIDDEN }, "?");
  const pegs = code
    ? [...code].map((color) => paint(html("span", { class: "peg" }), color, rules))
    : Array.from({ length: rules.code_size }, hidden);
  return line(pegs, { "aria-hidden": true });
}
