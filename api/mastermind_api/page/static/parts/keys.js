// What a key means at the board.

/** @type {Record<string, "erase" | "left" | "right">} */
const COMMANDS = { Backspace: "erase", Delete: "erase", ArrowLeft: "left", ArrowRight: "right" };

/**
 * @param {KeyboardEvent} event @param {string} colors
 * @returns {{color: string} | "erase" | "left" | "right" | "check" | undefined}
 */
export function meaningOf({ key, code, target, ctrlKey, metaKey, altKey, repeat }, colors) {
  const within = (/** @type {string} */ parts) =>
    target instanceof Element && target.closest(parts);
  if (ctrlKey || metaKey || altKey || within("input") || document.querySelector("dialog[open]"))
    return;
  // On any control, Enter keeps its usual meaning.
  if (key === "Enter") return within("a, button") || repeat ? undefined : "check";
  // On a layout without these letters or digits, the key's place counts.
  const byPlace = /^[a-z\d]$/i.test(key) ? undefined : /^(?:Key|Digit)(.)$/.exec(code)?.[1];
  const color = [key.toUpperCase(), byPlace].find((one) => one && [...colors].includes(one));
  return color ? { color } : COMMANDS[key];
}
