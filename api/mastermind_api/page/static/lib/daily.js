// The daily, by the server's clock and the player's own time zone.

import { serverNow } from "./server-time.js";

const PREFIX = "daily-";

/** As a date field spells it: `2026-12-25T18:30`. @param {Date} time */
export const localTime = (time) =>
  new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);

/** Ask only after a reply has come, as the server's time is unknown until then. */
export const todaysDaily = () => PREFIX + localTime(new Date(serverNow())).slice(0, 10);

/** Null for any other challenge. @param {string | null} id */
export const dateOfDaily = (id) => (id?.startsWith(PREFIX) ? id.slice(PREFIX.length) : null);

export const secondsToNextDaily = () =>
  Math.ceil((new Date(serverNow()).setHours(24, 0, 0, 0) - serverNow()) / 1000);
