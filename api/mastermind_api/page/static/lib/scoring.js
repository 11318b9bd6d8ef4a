// Which pegs of a guess earn its pins. The server scores every game: this only explains a score.

/** For each peg of the guess: "exact", "misplaced" or "". @param {string} guess @param {string} code */
export function earnings(guess, code) {
  const [pegs, secret] = [[...guess], [...code]];
  const unmatched = secret.filter((color, place) => color !== pegs[place]);
  return pegs.map((color, place) => {
    if (color === secret[place]) return "exact";
    if (!unmatched.includes(color)) return "";
    unmatched.splice(unmatched.indexOf(color), 1);
    return "misplaced";
  });
}

/** @param {string} guess @param {string} code */
export function scoreOf(guess, code) {
  const earned = earnings(guess, code);
  const total = (/** @type {string} */ kind) => earned.filter((one) => one === kind).length;
  return { exact: total("exact"), misplaced: total("misplaced") };
}
