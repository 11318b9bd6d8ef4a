// The time that is left.

import { announce, html, unseen } from "../lib/dom.js";
import { serverNow } from "../lib/server-time.js";
import { duration, onAClock } from "../lib/words.js";

const [LEAST_WARNING_SECONDS, PART_FOR_WARNING] = [10, 0.1];
const CLOSING_SHOWN_SECONDS = 3600;

/** @param {string} deadline */
export const secondsUntil = (deadline) =>
  Math.max(0, Math.ceil((Date.parse(deadline) - serverNow()) / 1000));

/**
 * Screen readers do not speak a timer as it changes, so its own player is warned once in words.
 * @param {import("../lib/screen.js").Screen} screen
 * @param {Pick<Game, "deadline" | "time_limit" | "guess_time_limit">} game
 */
export function countdown(screen, { deadline, time_limit, guess_time_limit }, isOwn = false) {
  if (!deadline) return null;
  const [seconds, allowed] = [secondsUntil(deadline), guess_time_limit ?? time_limit ?? 0];
  const isNear = seconds <= Math.max(LEAST_WARNING_SECONDS, allowed * PART_FOR_WARNING);
  if (isNear && isOwn)
    screen.once(`warning ${deadline}`, () => announce(`Time left: ${duration(seconds)}`));
  screen.tick();
  const attributes = { role: "timer", class: isNear ? "countdown near" : "countdown" };
  return html("p", attributes, unseen("Time left: "), onAClock(seconds));
}

/**
 * A round's clock or its contest's closing, whichever ends first. A distant closing is no clock.
 * @param {Pick<Game, "deadline" | "time_limit" | "guess_time_limit">} game @param {Challenge | null} challenge
 */
export function untilClosing(game, challenge) {
  const closing = challenge && !challenge.closed && challenge.closes_at;
  const most = game.deadline ? secondsUntil(game.deadline) : CLOSING_SHOWN_SECONDS;
  return closing && secondsUntil(closing) < most ? { ...game, deadline: closing } : game;
}

/** @param {import("../lib/screen.js").Screen} screen @param {Challenge} challenge */
export const closingClock = (screen, challenge) =>
  countdown(
    screen,
    untilClosing({ deadline: null, time_limit: null, guess_time_limit: null }, challenge),
  );
