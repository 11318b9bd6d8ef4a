// How a game's colors are shown, named and typed. Every part of the page asks here.

import { huesFor } from "./hues.js";

/**
 * @typedef {object} Look
 * @property {string} label On its peg, so that no player has to tell hues apart.
 * @property {string} name In sentences.
 * @property {string} key On the keyboard.
 * @property {string} hue
 * @property {string} ink For the label.
 * @property {boolean} isRinged Hue alone cannot tell more than a dozen colors apart at a glance.
 */

export const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const SPARE_KEYS = `1234567890${LETTERS}`;
const EMOJI = /\p{Extended_Pictographic}/u;
const ON_A_KEYBOARD = /[!-~\p{Lu}]/u;
const AS_EMOJI = "\ufe0f"; // The server drops it, and without it a heart is black.

/** @type {Map<string, Map<string, Look>>} */
const known = new Map();

/** By the symbol that the API uses for each color. @param {Palette} palette */
function looksOf({ colors, color_names }) {
  const id = JSON.stringify([colors, color_names]);
  const looks = known.get(id) ?? workOut([...colors], color_names);
  known.set(id, looks);
  return looks;
}

/** @param {string} color @param {Palette} palette */
export const lookOf = (color, palette) => /** @type {Look} */ (looksOf(palette).get(color));

/** @param {string} key @param {Palette} palette */
export const colorOfKey = (key, palette) =>
  [...looksOf(palette)].find(([, look]) => [look.key, look.label].includes(key.toUpperCase()))?.[0];

/** @param {string[]} symbols @param {string[] | null} names */
function workOut(symbols, names) {
  // With names alone, the API calls the colors A, B and C, which would mean nothing to a player.
  const labels = names && LETTERS.startsWith(symbols.join("")) ? initialsOf(names) : symbols;
  const keys = pickDifferent(labels.map((label) => (ON_A_KEYBOARD.test(label) ? [label] : [])));
  const hues = huesFor(symbols, names);
  return new Map(
    symbols.map((symbol, index) => {
      const isEmoji = EMOJI.test(symbol);
      const label = labels[index] + (isEmoji ? AS_EMOJI : "");
      const paint = isEmoji ? { hue: "#f4f2ea", ink: "#17120f", isRinged: false } : hues[index];
      const name = names?.[index].replaceAll("_", " ") ?? label; // The API takes no spaces.
      return [symbol, { label, name, key: keys[index], ...paint }];
    }),
  );
}

/** A name whose first letter is taken gets its last, as K stands for black. @param {string[]} names */
const initialsOf = (names) =>
  pickDifferent(
    names.map((name) => {
      const [first, ...rest] = name.toUpperCase().match(/[\p{L}\p{N}]/gu) ?? [];
      return first ? [first, ...rest.reverse()] : [];
    }),
  );

/** One character from each list of wishes, or else a spare key. First wishes go first. @param {string[][]} wishes */
function pickDifferent(wishes) {
  const picked = wishes.map(([first], index) =>
    wishes.findIndex(([other]) => other === first) === index ? first : "",
  );
  for (const [index, wished] of wishes.entries())
    picked[index] ||= [...wished, ...SPARE_KEYS].find((one) => !picked.includes(one)) ?? "";
  return picked;
}
