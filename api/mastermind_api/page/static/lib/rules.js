// What the page needs to know of a board.

const MAX_CODES = 2 ** 24; // The solver's limit.

export const CLASSIC = { code_size: 4, nb_colors: 6, max_attempts: 10 };

/** Whether hints and a review can be had. @param {Rules} rules */
export function canBeSolved({ code_size, nb_colors, allow_repeats }) {
  const choices = Array.from(
    { length: code_size },
    (_, peg) => nb_colors - (allow_repeats ? 0 : peg),
  );
  return choices.reduce((codes, choice) => codes * choice) <= MAX_CODES;
}

/** The fields that ask for the same board again. @param {Rules} rules */
export function sameRules({
  code_size,
  colors,
  color_names,
  max_attempts,
  allow_repeats,
  hard_mode,
}) {
  return { code_size, colors: [...colors], color_names, max_attempts, allow_repeats, hard_mode };
}
