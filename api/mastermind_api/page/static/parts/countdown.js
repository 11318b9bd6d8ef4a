// The time that a game has left.

import { announce, html } from "../lib/dom.js";
import { serverNow } from "../lib/server-time.js";
import { duration } from "../lib/words.js";

const [LEAST_WARNING_SECONDS, PART_FOR_WARNING] = [10, 0.1];

/**
 * Screen readers do not speak a timer as it changes, so its own player is warned once in words.
 * @param {import("../lib/screen.js").Screen} screen @param {AnyGame} game
 */
export function countdown(screen, { deadline, time_limit, guess_time_limit }, isOwn = false) {
  if (!deadline) return null;
  const seconds = Math.max(0, Math.ceil((Date.parse(deadline) - serverNow()) / 1000));
  const allowed = guess_time_limit ?? time_limit ?? 0;
  const isNear = seconds <= Math.max(LEAST_WARNING_SECONDS, allowed * PART_FOR_WARNING);
  const text = `Time left: ${duration(seconds)}`;
  if (isNear && isOwn) screen.once(`warning ${deadline}`, () => announce(text));
  screen.tick();
  return html("p", { role: "timer", class: isNear ? "countdown near" : "countdown" }, text);
}
