// Wording that several parts of the page share. The words themselves are in `languages/`.

import { LETTERS, lookOf } from "./colors.js";
import { dateOfDaily } from "./daily.js";
import { isolated, leftToRight } from "./isolates.js";
import { allOf, inARow, intl, numeral, t } from "./language.js";
import { shownName } from "./names.js";
import { shortDate } from "./periods.js";
import { presetOf } from "./rules.js";

const MOST_LISTED = 3;
const UNITS = Object.entries({ day: 86_400, hour: 3600, minute: 60, second: 1 });

/** @param {number} count */
export const attemptsOf = (count) => t("count.attempts", { count });
/** @param {number} count */
export const winsOf = (count) => t("count.wins", { count });
/** @param {number} count */
export const roundsOf = (count) => t("count.rounds", { count });
/** @param {number} count */
export const membersOf = (count) => t("count.members", { count });

/** The first few, and how many more there are. @param {string[]} names */
export function listed(names, most = MOST_LISTED) {
  if (names.length <= most + 1) return allOf(names);
  const others = t("count.others", { count: names.length - most });
  return allOf([...names.slice(0, most), others]);
}

/** @param {number} value @param {string} unit @param {"long" | "short" | "narrow"} unitDisplay */
const measure = (value, unit, unitDisplay) =>
  numeral(Math.floor(value), { style: "unit", unit, unitDisplay });

/** @param {number} seconds */
export function duration(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  if (hours >= 48) return measure(hours / 24, "day", "long");
  const all = [
    measure(hours, "hour", "short"),
    measure(minutes, "minute", "short"),
    measure(seconds % 60, "second", "short"),
  ];
  const parts = hours ? all.slice(0, 2) : all.slice(minutes ? 1 : 2);
  return intl(Intl.ListFormat, { type: "unit", style: "narrow" }).format(parts);
}

/** As a clock shows it, in about seven characters at most. @param {number} seconds */
export function onAClock(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  if (hours >= 48) return isolated(measure(hours / 24, "day", "narrow"));
  if (hours >= 10) return isolated(measure(hours, "hour", "narrow"));
  const [first, ...rest] = [...(hours ? [hours] : []), minutes, seconds % 60];
  const padded = rest.map((part) => numeral(part, { minimumIntegerDigits: 2 }));
  return leftToRight([[numeral(first), ...padded].join(":")]);
}

/** In the largest unit that says it exactly. @param {number} seconds */
function span(seconds) {
  const [unit, length] = UNITS.find(([, length]) => seconds % length === 0) ?? ["second", 1];
  return measure(seconds / length, unit, "long");
}

/** Empty with no clock. @param {Partial<Rules>} rules */
export const clockOf = ({ time_limit, guess_time_limit }) =>
  allOf([
    ...(time_limit ? [t("clock.game", { time: span(time_limit) })] : []),
    ...(guess_time_limit ? [t("clock.guess", { time: span(guess_time_limit) })] : []),
  ]);

/** @param {string} time */
export const moment = (time) =>
  intl(Intl.DateTimeFormat, {
    dateStyle: "medium",
    timeStyle: "short",
    calendar: "gregory",
  }).format(new Date(time));

/** @param {string} code @param {Palette} palette */
export const spelt = (code, palette, between = " ") =>
  code &&
  leftToRight(
    [...code].map((color) => lookOf(color, palette).name),
    between,
  );

/** @param {{exact: number, misplaced: number}} guess */
export const score = ({ exact, misplaced }) =>
  inARow([t("score.exact", { count: exact }), t("score.misplaced", { count: misplaced })]);

/** @param {Scored} played @param {Palette} rules */
export function describeGuess(played, rules, isClue = false) {
  const [row, code, scored] = [played.attempt, spelt(played.guess ?? "", rules), score(played)];
  if (isClue) return t("score.clue", { row, code, scored });
  if (code) return t("score.guess", { row, code, scored });
  return t("score.hiddenGuess", { row, scored });
}

/** @param {string} code @param {Palette} rules */
export const theCodeWas = (code, rules) => t("outcome.code", { code: spelt(code, rules) });

/** @param {number} count */
export const hintsOf = (count) => t("count.hints", { count });

/** @param {AnyGame} game */
export function describeOutcome(game) {
  const { status, attempts: count, hints_used, timed_out, code } = game;
  if (status === "won" && hints_used)
    return t("outcome.wonWithHints", { count, hints: hintsOf(hints_used) });
  if (status === "won") return t("outcome.won", { count });
  const lost = timed_out ? t("outcome.outOfTime") : t("outcome.outOfAttempts");
  return sentences(status === "lost" ? lost : t("outcome.givenUp"), code && theCodeWas(code, game));
}

/** Without the empty ones. @param {(string | number | false | null | undefined)[]} all */
export const sentences = (...all) => all.filter(Boolean).join(" ");

/** @param {{status: string, attempts: number, timed_out?: boolean, hints_used?: number}} game */
export function progress({ status, attempts, timed_out, hints_used }) {
  if (timed_out) return t("progress.outOfTime");
  if (status === "in_progress") return t("progress.open", { count: attempts });
  if (status !== "won") return status === "lost" ? t("progress.lost") : t("progress.givenUp");
  return hints_used ? t("progress.wonWithHints", { attempts }) : t("progress.won", { attempts });
}

/** @param {Shape & Partial<Rules>} rules @param {string | false} [more] */
export function boardName(rules, more) {
  const { code_size, nb_colors: count, allow_repeats, colors = "", hard_mode } = rules;
  const noRepeats = rules.repeats_in_guesses ? t("rules.noRepeatsInCode") : t("rules.noRepeats");
  return inARow([
    t("rules.pegs", { count: code_size }),
    /^\d+$/.test(colors) ? t("rules.digits", { count }) : t("rules.colors", { count }),
    !allow_repeats && noRepeats,
    hard_mode && t("rules.hardMode"),
    clockOf(rules),
    more,
  ]);
}

/** The board with its limits. @param {Rules} rules */
export const rulesOf = (rules) =>
  boardName(rules, !!rules.max_attempts && attemptsOf(rules.max_attempts));

/** For a list: its preset's name, or else its own symbols or names. @param {Rules} rules */
export function kindOf(rules) {
  const { colors, color_names } = rules;
  const own =
    (color_names || !LETTERS.startsWith(colors)) && spelt(colors, rules, color_names ? " " : "");
  return presetOf(rules)?.name ?? (own || t("board.custom"));
}

/** @param {string} date */
export const dailyName = (date) => t("daily.name", { date: shortDate(date) });

/** One friend's code for another, as against a class's contest. @param {Challenge} challenge */
export const isFriendly = ({ id, name, rounds, same_codes, waiting }) =>
  !name && rounds === 1 && same_codes && !waiting && !dateOfDaily(id);

/** @param {Challenge} challenge @param {string} playerId */
export function challengeName(challenge, playerId) {
  const { name, host_id, host_name } = challenge;
  if (name) return isolated(name);
  if (!isFriendly(challenge) || !host_name) return t("challenge.unnamed");
  if (host_id === playerId) return t("challenge.yours");
  return t("challenge.from", { name: shownName(host_name) });
}

/** For a game in a challenge. @param {GameSummary} game @param {string} name The challenge's, as it is shown. */
export function roundTitle(
  { challenge, round },
  name = t("challenge.unnamed"),
  hasRounds = round !== 1,
) {
  const day = dateOfDaily(challenge);
  if (day) return dailyName(day);
  return hasRounds ? t("challenge.round", { name, round: round ?? 1 }) : name;
}

/** @param {Challenge} challenge */
export function challengeState({ closed, closes_at, joinable, waiting }) {
  if (closed) return t("challenge.closed");
  const open = closes_at
    ? t("challenge.closesAt", { time: moment(closes_at) })
    : t("challenge.open");
  const state = waiting ? t("challenge.notStarted") : open;
  return joinable ? state : `${state} · ${t("challenge.shut")}`;
}

/** @param {number} number */
export function ordinal(number) {
  const forms = {
    one: t("ordinal.one", { number }),
    two: t("ordinal.two", { number }),
    few: t("ordinal.few", { number }),
  };
  const form = intl(Intl.PluralRules, { type: "ordinal" }).select(number);
  return String(Reflect.get(forms, form) ?? t("ordinal.rest", { number }));
}

/** @param {{won: number, attempts: number}} row */
export const resultOf = ({ won, attempts }) =>
  t("standings.result", { wins: winsOf(won), attempts: attemptsOf(attempts) });

/** The computer's levels, by the API's names for them. */
export const levels = () => ({
  easy: t("level.easy"),
  medium: t("level.medium"),
  hard: t("level.hard"),
});

/** @param {Duellist} player */
export function nameOf({ name, computer }) {
  if (computer) return t("player.computer", { level: Reflect.get(levels(), computer) });
  return name ? shownName(name) : t("player.erased");
}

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
  if (status !== "finished") return status === "waiting" ? t("duel.waiting") : t("duel.underWay");
  if (winner === null) return t("duel.draw");
  if (players[winner].player_id === playerId) return t("duel.youWon");
  return t("duel.theyWon", { name: nameOf(players[winner]) });
}
