// Names and codes inside a sentence. They are marked with Unicode's isolates, so that they neither
// reorder the sentence nor are reordered by it. `dom.js` also keeps translators away from them.

const [AS_WRITTEN, LEFT_TO_RIGHT, END] = ["\u2068", "\u2066", "\u2069"];
const MARKS = /[\u2066-\u2069]/g;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

/** For whatever a player wrote. @param {string} name */
export const isolated = (name) => AS_WRITTEN + name.replace(MARKS, "") + END;

/** For the pegs of a code, which keep their order in every language. @param {string[]} items */
export function leftToRight(items, between = " ") {
  // Without a mark between them, neighbours in Arabic would change places.
  const gap = RIGHT_TO_LEFT.test(items.join("")) ? `\u200e${between}` : between;
  return LEFT_TO_RIGHT + items.join(gap) + END;
}

/** For an attribute or the clipboard. Most text needs no marks, and they would get pasted. @param {string} text */
export const plain = (text) => (RIGHT_TO_LEFT.test(text) ? text : text.replace(MARKS, ""));

/** The pieces of a text. Those that are isolated have a `dir`. @param {string} text */
export const piecesOf = (text) =>
  text
    .split(/([\u2066\u2068][^\u2069]*\u2069)/)
    .filter(Boolean)
    .map((piece) => ({
      text: piece.replace(MARKS, ""),
      dir: { [AS_WRITTEN]: "auto", [LEFT_TO_RIGHT]: "ltr" }[piece[0]],
    }));
