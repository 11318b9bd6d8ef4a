// The page's wording.

import { lookOf } from "./colors.js";
import { dateOfDaily } from "./daily.js";
import { presetOf } from "./rules.js";

/** @type {Record<string, string>} */
const REFUSALS = {
  "no-connection": "The connection to the server was lost.",
  unavailable: "The server is busy. Try again in a moment.",
  "rate-limited": "That was too much at once. Try again in a moment.",
  "game-not-found": "This game has been deleted.",
  "challenge-not-found": "This challenge has been deleted.",
  "duel-not-found": "This duel has been withdrawn.",
  "not-your-game": "This belongs to another player.",
  "invalid-token": "This device is signed out.",
  "challenge-closed": "This challenge has closed.",
  "duel-full": "Somebody else has accepted this duel.",
  "too-many-tokens":
    "There are too many devices and links. Under Stats, sign out the others first.",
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
  if (hours >= 48) return count(Math.floor(hours / 24), "day");
  if (hours) return `${hours.toLocaleString("en")} h ${minutes} min`;
  return `${minutes ? `${minutes} min ` : ""}${Math.floor(seconds % 60)} s`;
}

const UNITS = Object.entries({ day: 86_400, hour: 3600, minute: 60, second: 1 });

/** In the largest unit that says it exactly. @param {number} seconds */
function span(seconds) {
  const [unit, length] = UNITS.find(([, length]) => seconds % length === 0) ?? ["second", 1];
  return count(seconds / length, unit);
}

/** Empty with no clock. @param {Partial<Rules>} rules */
export const clockOf = ({ time_limit, guess_time_limit }) =>
  [
    time_limit && `${span(time_limit)} for the game`,
    guess_time_limit && `${span(guess_time_limit)} for each guess`,
  ]
    .filter(Boolean)
    .join(" and ");

/** @param {string} time */
export const moment = (time) =>
  new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {string} code @param {import("./colors.js").Palette} palette */
export const spelt = (code, palette, between = " ") =>
  [...code].map((color) => lookOf(color, palette).name).join(between);

/** @param {WatchedGuess} guess */
export const score = ({ exact, misplaced }) => `${exact} exact, ${misplaced} misplaced`;

/** @param {WatchedGuess} played @param {Rules} rules */
export const describeGuess = (played, rules) =>
  `Guess ${played.attempt}${played.guess ? ` (${spelt(played.guess, rules)})` : ""}: ${score(played)}.`;

/** @param {AnyGame} game */
export function describeOutcome(game) {
  const code = game.code ? ` The code was ${spelt(game.code, game)}.` : "";
  const hints = game.hints_used ? `, with ${count(game.hints_used, "hint")}` : "";
  if (game.status === "won") return `Solved in ${count(game.attempts, "attempt")}${hints}!`;
  const lost = game.timed_out ? "Out of time." : "Out of attempts.";
  return `${game.status === "lost" ? lost : "Given up."}${code}`;
}

/** @param {{status: string, attempts: number, timed_out: boolean, hints_used?: number}} game */
export function progress({ status, attempts, timed_out, hints_used }) {
  if (timed_out) return "Out of time";
  if (status === "in_progress") return `Open, ${count(attempts, "attempt")} made`;
  if (status === "won") return `Solved in ${attempts}${hints_used ? ", with hints" : ""}`;
  return status === "lost" ? "Lost" : "Given up";
}

/** @param {Shape & Partial<Rules>} rules */
export function boardName(rules) {
  const { code_size, nb_colors, allow_repeats, colors = "", hard_mode } = rules;
  const kind = /^\d+$/.test(colors) ? "digit" : "color";
  const parts = [count(code_size, "peg"), count(nb_colors, kind)];
  const noRepeats = rules.repeats_in_guesses ? "no repeats in the code" : "no repeats";
  return [...parts, !allow_repeats && noRepeats, hard_mode && "hard mode", clockOf(rules)]
    .filter(Boolean)
    .join(", ");
}

/** The board with its limits. @param {Rules} rules */
export const rulesOf = (rules) =>
  boardName(rules) + (rules.max_attempts ? `, ${count(rules.max_attempts, "attempt")}` : "");

/** Its preset's name, or else its pegs and colors. @param {Shape} shape */
export const boardTitle = (shape) => presetOf(shape)?.name ?? boardName(shape);

/** For a game in a challenge. @param {GameSummary} game @param {string | null | undefined} name The challenge's. */
export function roundTitle({ challenge, round }, name, hasRounds = round !== 1) {
  const day = dateOfDaily(challenge);
  const title = day ? `Daily ${day}` : (name ?? "Challenge");
  return hasRounds ? `${title}, round ${round}` : title;
}

/** @param {Challenge} challenge */
export function challengeState({ closed, closes_at, joinable }) {
  if (closed) return "Closed";
  const state = closes_at ? `Closes ${moment(closes_at)}` : "Open";
  return joinable ? state : `${state} · No new players`;
}

export const STANDINGS_HIDDEN = "The host has hidden the standings until the end.";

/** For when the server says that the player cannot start a round, or cannot guess. @param {Challenge | null} challenge */
export function whyShutOut(challenge) {
  if (!challenge) return "This challenge has been deleted.";
  if (challenge.entry === "removed") return "The host has removed you from this challenge.";
  return challenge.closed ? "This challenge has closed." : "The host lets no new players join.";
}

/** @param {Duellist} player */
export const nameOf = ({ name, computer }) =>
  computer ? `${name} (${computer})` : (name ?? "A player who left");

/** @param {Duel} duel @param {string} playerId */
export function duelOutcome({ status, winner, players }, playerId) {
  if (status !== "finished") return status === "waiting" ? "Waiting" : "Under way";
  if (winner === null) return "A draw";
  return players[winner].player_id === playerId ? "You won" : `${nameOf(players[winner])} won`;
}
