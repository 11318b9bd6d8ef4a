// Telling players of one name apart. The terminal does it in the same way.

import { html } from "./dom.js";
import { isolated, leftToRight } from "./isolates.js";
import { t } from "./language.js";

/** @typedef {{player_id: string, name: string}} Named */

// It is stored alike in every language, and shown in the reader's.
const MADE_UP = /^Player (\d{4})$/;

export const madeUpName = () => `Player ${1000 + Math.floor(Math.random() * 9000)}`; // Not shown

/** @param {string} name */
export const isMadeUp = (name) => MADE_UP.test(name);

/** A player's name, ready for a sentence. @param {string} name */
export function shownName(name) {
  const digits = MADE_UP.exec(name)?.[1];
  return isolated(digits ? t("player.unnamed", { digits }) : name);
}

/** @param {Named} player */
export const tagOf = ({ player_id }) => leftToRight([`#${player_id.slice(0, 4)}`]);

/** @param {Named} player */
export const tagged = (player) => `${shownName(player.name)} ${tagOf(player)}`;

/** @param {string} name As it is shown. */
export const nameCell = (name, isYou = false) =>
  html(
    "span",
    { class: isYou ? "name you" : "name" },
    isYou ? t("player.withYou", { name }) : name,
  );

/** @param {{name: string}} player */
const alike = ({ name }) => name.trim().normalize("NFKC").toLowerCase();

/** @param {string} one @param {string} other */
export const isSameName = (one, other) => alike({ name: one }) === alike({ name: other });

/** Gives a function that names a player, with a tag if another of these has that name. @param {Named[]} players */
export function tellApart(players) {
  /** @type {Map<string, Set<string>>} */
  const bearers = new Map();
  for (const player of players)
    bearers.set(alike(player), (bearers.get(alike(player)) ?? new Set()).add(player.player_id));
  return (/** @type {Named} */ player) =>
    (bearers.get(alike(player))?.size ?? 0) > 1 ? tagged(player) : shownName(player.name);
}
