// The time that is left.

import { announce, html, unseen } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { serverNow } from "../lib/server-time.js";
import { duration, onAClock } from "../lib/words.js";

const [LEAST_WARNING_SECONDS, PART_FOR_WARNING] = [10, 0.1];
const CLOSING_SHOWN_SECONDS = 3600;

/** @param {string} deadline */
export const secondsUntil = (deadline) =>
  Math.max(0, Math.ceil((Date.parse(deadline) - serverNow()) / 1000));

/**
 * A game's clock or its contest's closing, whichever ends first. A distant closing is no clock.
 * Screen readers do not speak a timer as it changes, so its own player is warned once in words.
 * @param {import("../lib/screen.js").Screen} screen
 * @param {Pick<Game, "deadline" | "time_limit" | "guess_time_limit"> | null} game
 * @param {Challenge | null} challenge
 */
export function countdown(screen, game, challenge = null, isOwn = false) {
  const closing = challenge && !challenge.closed && challenge.closes_at;
  const most = game?.deadline ? secondsUntil(game.deadline) : CLOSING_SHOWN_SECONDS;
  const isClosing = !!closing && secondsUntil(closing) < most;
  const deadline = isClosing ? closing : game?.deadline;
  if (!deadline) return null;
  const [seconds, allowed] = [secondsUntil(deadline), game?.guess_time_limit ?? game?.time_limit];
  const isNear = seconds <= Math.max(LEAST_WARNING_SECONDS, (allowed ?? 0) * PART_FOR_WARNING);
  if (isNear && isOwn)
    screen.once(`warning ${deadline}`, () =>
      announce(t("clock.warning", { time: duration(seconds) })),
    );
  screen.tick();
  const attributes = { role: "timer", class: isNear ? "countdown near" : "countdown" };
  const label = isClosing ? html("small", {}, t("clock.closesIn")) : unseen(t("clock.left"));
  return html("p", attributes, label, " ", onAClock(seconds));
}
