// The boards that have names.

import { LETTERS } from "./colors.js";
import { t } from "./language.js";

export const CLASSIC = { code_size: 4, nb_colors: 6, max_attempts: 10, allow_repeats: true };

/** With the rules that the server fills in, for drawing a board that it has not sent. */
export const CLASSIC_IN_FULL = {
  ...CLASSIC,
  colors: "ABCDEF",
  color_names: null,
  repeats_in_guesses: true,
};

const SUPER = { code_size: 5, nb_colors: 8, max_attempts: 12, allow_repeats: true };
const DIGITS = { code_size: 4, nb_colors: 10, colors: "0123456789" };

/** A `slug` is how an address spells it. */
export const presets = () => [
  { slug: "classic", name: t("board.classic"), rules: CLASSIC },
  { slug: "super", name: t("board.super"), rules: SUPER },
  {
    slug: "bulls-and-cows",
    name: t("board.bullsAndCows"),
    rules: { ...DIGITS, max_attempts: 12, allow_repeats: false },
  },
];

/** The preset that has this board, whatever its limits. Statistics know no symbols. @param {Shape & Partial<Rules>} given */
export const presetOf = (given) =>
  presets().find(({ rules: { max_attempts, ...board } }) => {
    const whole = {
      colors: LETTERS.slice(0, board.nb_colors),
      color_names: null,
      repeats_in_guesses: board.allow_repeats,
      ...board,
    };
    return Object.entries(whole).every(
      ([name, value]) => !(name in given) || Reflect.get(given, name) === value,
    );
  });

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

/** The screen on which a game is played. @param {GameSummary} game */
export function addressOf({ challenge, round, duel }) {
  if (!challenge) return duel ? `duel=${duel}` : "";
  return `challenge=${challenge}${round === 1 ? "" : `&round=${round}`}`;
}
