// What a key or a tap means at the board.

import { colorOfKey } from "../lib/colors.js";

const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PIXELS = 30;

/** @type {Record<string, "erase" | "left" | "right">} */
const COMMANDS = { Backspace: "erase", Delete: "erase", ArrowLeft: "left", ArrowRight: "right" };

/**
 * @param {KeyboardEvent} event @param {Rules} rules
 * @returns {{color: string} | "erase" | "left" | "right" | "check" | undefined}
 */
export function meaningOf({ key, code, target, ctrlKey, metaKey, altKey, repeat }, rules) {
  const within = (/** @type {string} */ parts) =>
    target instanceof Element && target.closest(parts);
  if (ctrlKey || metaKey || altKey || within("input") || document.querySelector("dialog[open]"))
    return;
  // On any control, Enter keeps its usual meaning.
  if (key === "Enter") return within("a, button") || repeat ? undefined : "check";
  // On a layout without Latin letters, such as Russian, a key means what it does in the US.
  const byPlace = /^[a-z\d]$/i.test(key) ? undefined : /^(?:Key|Digit)(.)$/.exec(code)?.[1];
  const color = colorOfKey(key, rules) ?? colorOfKey(byPlace ?? "", rules);
  return color ? { color } : COMMANDS[key];
}

/** A guess moves the controls, so the second half of a double tap would hit another one. @param {MouseEvent} first */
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
