// Telling players of one name apart. The terminal does it in the same way.

/** @typedef {{player_id: string, name: string}} Named */

/** @param {Named} player */
export const tagged = ({ name, player_id }) => `${name} #${player_id.slice(0, 4)}`;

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
    (bearers.get(alike(player))?.size ?? 0) > 1 ? tagged(player) : player.name;
}
