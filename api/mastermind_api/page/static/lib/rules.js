// The boards that have names.

import { LETTERS } from "./colors.js";

export const CLASSIC = { code_size: 4, nb_colors: 6, max_attempts: 10, allow_repeats: true };

export const PRESETS = [
  { name: "Classic", about: "4 pegs, 6 colors", rules: CLASSIC },
  {
    name: "Super",
    about: "5 pegs, 8 colors",
    rules: { code_size: 5, nb_colors: 8, max_attempts: 12, allow_repeats: true },
  },
  {
    name: "Bulls and Cows",
    about: "4 digits, no repeats",
    rules: {
      code_size: 4,
      nb_colors: 10,
      colors: "0123456789",
      max_attempts: 12,
      allow_repeats: false,
    },
  },
];

/** The preset that has these rules, whatever their clock and mode. @param {Rules} given */
export const presetOf = (given) =>
  PRESETS.find(
    ({ rules }) =>
      !given.color_names &&
      given.repeats_in_guesses === rules.allow_repeats &&
      Object.entries({ colors: LETTERS.slice(0, rules.nb_colors), ...rules }).every(
        ([name, value]) => Reflect.get(given, name) === value,
      ),
  );

const KEPT = /** @type {const} */ ([
  "code_size",
  "color_names",
  "max_attempts",
  "allow_repeats",
  "repeats_in_guesses",
  "hard_mode",
  "time_limit",
  "guess_time_limit",
]);

/** The fields that ask for the same game again. @param {Rules} rules */
export const sameRules = (rules) => ({
  ...Object.fromEntries(KEPT.map((name) => [name, rules[name]])),
  colors: [...rules.colors],
});

/** The first round that is open, or can be begun. @param {Challenge} challenge @param {GameSummary[]} games The player's, in it. */
export function nextRound({ rounds, can_start, can_guess }, games) {
  const statuses = new Map(games.map((game) => [game.round, game.status]));
  return Array.from({ length: rounds }, (_, index) => index + 1).find((round) =>
    statuses.has(round) ? can_guess && statuses.get(round) === "in_progress" : can_start,
  );
}
