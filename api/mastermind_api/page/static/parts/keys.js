// What a key or a tap means at the board.

import { colorOfKey } from "../lib/colors.js";

const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PIXELS = 30;

/** @typedef {"erase" | "left" | "right" | "recall" | "hold" | "check"} Command */

/** @type {Record<string, Command>} */
const COMMANDS = {
  Backspace: "erase",
  Delete: "erase",
  ArrowLeft: "left",
  ArrowRight: "right",
  ArrowUp: "recall",
  ArrowDown: "hold",
};

/** @param {KeyboardEvent} event @param {Palette} rules @returns {{color: string} | Command | undefined} */
export function meaningOf({ key, code, target, ctrlKey, metaKey, altKey, repeat }, rules) {
  const within = (/** @type {string} */ parts) =>
    target instanceof Element && target.closest(parts);
  if (ctrlKey || metaKey || altKey || within("input")) return;
  if (key === "Process") key = code; // An input method, such as a Chinese one, hides the key.
  // On any control, Enter keeps its usual meaning, and so do the keys that scroll a list.
  if (key === "Enter") return within("a, button, summary") || repeat ? undefined : "check";
  if (/^Arrow(Up|Down)$/.test(key) && within(".rows:focus, .side")) return;
  // On a layout without Latin letters, such as Arabic, a key means what it does in the US.
  const byPlace = /^[a-z\d]$/i.test(key) ? undefined : /^(?:Key|Digit|Numpad)(.)$/.exec(code)?.[1];
  const color = colorOfKey(key, rules) ?? colorOfKey(byPlace ?? "", rules);
  return color ? { color } : COMMANDS[key];
}

/** The last guess puts the result where Check was, and a double tap would hit it. @param {MouseEvent} first */
export function ignoreSecondTap(first) {
  /** @param {MouseEvent} next */
  function check(next) {
    const moved = Math.hypot(next.clientX - first.clientX, next.clientY - first.clientY);
    if (next.timeStamp - first.timeStamp > DOUBLE_TAP_MS || moved > DOUBLE_TAP_PIXELS) return;
    next.preventDefault();
    next.stopPropagation();
  }
  addEventListener("click", check, { capture: true, once: true });
}
