// The page's wording.

import { lookOf } from "./colors.js";
import { dateOfDaily } from "./daily.js";

/** @param {number} number @param {string} noun */
export const count = (number, noun) =>
  `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

const MOST_LISTED = 3;

/** Each name is isolated, so that one in Arabic cannot reorder the sentence. @param {string[]} names */
export function listed(names) {
  const shown = names.length > MOST_LISTED + 1 ? names.slice(0, MOST_LISTED) : names;
  const rest = names.length > shown.length ? [count(names.length - shown.length, "other")] : [];
  return new Intl.ListFormat("en-GB").format([
    ...shown.map((name) => `\u2068${name}\u2069`),
    ...rest,
  ]);
}

/** @param {number} seconds */
export function duration(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  if (hours >= 48) return count(Math.floor(hours / 24), "day");
  if (hours) return `${hours.toLocaleString("en")} h ${minutes} min`;
  return `${minutes ? `${minutes} min ` : ""}${Math.floor(seconds % 60)} s`;
}

/** As a clock shows it, in at most seven characters. @param {number} seconds */
export function onAClock(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (/** @type {number} */ number) => String(number).padStart(2, "0");
  if (hours >= 10) return hours >= 48 ? `${Math.floor(hours / 24)} d` : `${hours} h`;
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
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

/** @param {string} code @param {Palette} palette */
export const spelt = (code, palette, between = " ") =>
  [...code].map((color) => lookOf(color, palette).name).join(between);

/** @param {{exact: number, misplaced: number}} guess */
export const score = ({ exact, misplaced }) => `${exact} exact, ${misplaced} misplaced`;

/** @param {Scored} played @param {Palette} rules */
export const describeGuess = (played, rules, noun = "Guess") =>
  `${noun} ${played.attempt}${played.guess ? ` (${spelt(played.guess, rules)})` : ""}: ${score(played)}.`;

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

/** For a game in a challenge. @param {GameSummary} game @param {string | null | undefined} name The challenge's. */
export function roundTitle({ challenge, round }, name, hasRounds = round !== 1) {
  const day = dateOfDaily(challenge);
  const title = day ? `Daily ${day}` : (name ?? "Challenge");
  return hasRounds ? `${title}, round ${round}` : title;
}

/** @param {Challenge} challenge */
export function challengeState({ closed, closes_at, joinable, waiting }) {
  if (closed) return "Closed";
  const state = waiting ? "Not started" : closes_at ? `Closes ${moment(closes_at)}` : "Open";
  return joinable ? state : `${state} · No new players`;
}

export const STANDINGS_HIDDEN = "The host has hidden the standings until the end.";
export const HIDE_STANDINGS = "Hide the standings until it closes, and the names in the lobby too";
export const NEVER_STARTED = "It was closed before it started, so there are no results.";

const ENDINGS = { one: "st", two: "nd", few: "rd" };

/** @param {number} rank */
export function ordinal(rank) {
  const form = new Intl.PluralRules("en", { type: "ordinal" }).select(rank);
  return `${rank}${Reflect.get(ENDINGS, form) ?? "th"}`;
}

/** @param {{won: number, attempts: number}} row */
export const resultOf = ({ won, attempts }) =>
  `${count(won, "win")} in ${count(attempts, "attempt")}`;

/** @param {Duellist} player */
export const nameOf = ({ name, computer }) =>
  computer ? `${name} (${computer})` : (name ?? "A player who left");

/**
 * Whether this player used as many attempts as the winner needed. That decided the duel, even if
 * their own game went on until its clock ran out.
 * @param {Duel} duel @param {Duellist} player
 */
export function wasOutplayed({ players, winner }, player) {
  const best = winner !== null && players[winner] !== player && players[winner].game;
  return !!best && best.status === "won" && (player.game?.attempts ?? 0) >= best.attempts;
}

/** @param {Duel} duel @param {string} playerId */
export function duelOutcome({ status, winner, players }, playerId) {
  if (status !== "finished") return status === "waiting" ? "Waiting" : "Under way";
  if (winner === null) return "A draw";
  return players[winner].player_id === playerId ? "You won" : `${nameOf(players[winner])} won`;
}
