// How the page puts things.

import { dateOfDaily } from "./daily.js";

/** @type {Record<string, string>} */
const REFUSALS = {
  "no-connection": "The connection to the server was lost.",
  unavailable: "The server is busy. Try again in a moment.",
  "rate-limited": "That was too much at once. Try again in a moment.",
  "game-not-found": "This game has been deleted.",
  "challenge-not-found": "This challenge has been deleted.",
  "duel-not-found": "This duel has been withdrawn.",
  "not-your-game": "This belongs to another player. Reload the page.",
  "challenge-closed": "This challenge has closed.",
  "duel-full": "Somebody else has accepted this duel.",
  "too-many-tokens": "You have made too many links. Sign out your other devices first.",
};
/** @type {Record<string, string>} */
const FIELDS = {
  nb_colors: "the number of colors",
  code_size: "the number of pegs",
  color_names: "the color names",
  max_attempts: "the number of attempts",
  allow_repeats: "“Colors may repeat”",
  closes_at: "the closing time",
};

/** @param {import("./api.js").ApiError} failure */
export function refusal({ error, message }) {
  const text =
    REFUSALS[error] ?? message.replace(/\b[a-z]+_[a-z]+\b/g, (name) => FIELDS[name] ?? name);
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {number} number @param {string} noun */
export const count = (number, noun) =>
  `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

/** @param {number} seconds */
export function duration(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  if (hours) return `${hours.toLocaleString("en")} h ${minutes} min`;
  return `${minutes ? `${minutes} min ` : ""}${Math.floor(seconds % 60)} s`;
}

/** @param {string} time */
export const moment = (time) =>
  new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {string} code @param {Rules} rules */
export const spelt = (code, { colors, color_names }) =>
  [...code].map((color) => color_names?.[[...colors].indexOf(color)] ?? color).join(" ");

/** @param {Guess} guess */
export const score = ({ exact, misplaced }) => `${exact} exact, ${misplaced} misplaced`;

/** @param {Guess} played @param {Rules} rules */
export const describeGuess = (played, rules) =>
  `Guess ${played.attempt}${played.guess ? ` (${spelt(played.guess, rules)})` : ""}: ${score(played)}.`;

/** @param {GameSummary} game */
export function describeOutcome(game) {
  const code = game.code ? ` The code was ${spelt(game.code, game)}.` : "";
  if (game.status === "won") return `Solved in ${count(game.attempts, "attempt")}!`;
  return `${game.status === "lost" ? "Out of attempts." : "Given up."}${code}`;
}

/** @param {{status: string, attempts: number}} game */
export function progress({ status, attempts }) {
  if (status === "in_progress") return `Open, ${count(attempts, "attempt")} made`;
  return status === "won" ? `Solved in ${attempts}` : status === "lost" ? "Lost" : "Given up";
}

/** @param {Pick<Rules, "code_size" | "nb_colors" | "allow_repeats"> & Partial<Rules>} rules */
export function boardName({ code_size, nb_colors, allow_repeats, colors = "", hard_mode }) {
  const kind = /^\d+$/.test(colors) ? "digit" : "color";
  const parts = [count(code_size, "peg"), count(nb_colors, kind)];
  return [...parts, !allow_repeats && "no repeats", hard_mode && "hard mode"]
    .filter(Boolean)
    .join(", ");
}

/** @param {GameSummary} game @param {Challenge | null} challenge */
export function gameTitle(game, challenge = null) {
  if (!game.challenge) return game.duel ? "Duel" : "Your game";
  const day = dateOfDaily(game.challenge);
  const name = day ? `Daily ${day}` : (challenge?.name ?? "Challenge");
  return (challenge?.rounds ?? game.round) === 1 ? name : `${name}, round ${game.round}`;
}

/** @param {Duellist} player */
export const nameOf = (player) => player.name ?? "A player who left";

/** @param {Duel} duel @param {string} playerId */
export function duelOutcome({ status, winner, players }, playerId) {
  if (status !== "finished") return status === "waiting" ? "Waiting" : "Under way";
  if (winner === null) return "A draw";
  return players[winner].player_id === playerId ? "You won" : `${nameOf(players[winner])} won`;
}
