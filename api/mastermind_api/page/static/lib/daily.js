// The daily, by the player's own calendar.

const PREFIX = "daily-";

/** As a date field spells it: `2026-12-25T18:30`. @param {Date} time */
export const localTime = (time) =>
  new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);

export const todaysDaily = () => PREFIX + localTime(new Date()).slice(0, 10);

/** Null for any other challenge. @param {string | null} id */
export const dateOfDaily = (id) => (id?.startsWith(PREFIX) ? id.slice(PREFIX.length) : null);

export const secondsToNextDaily = () => (new Date().setHours(24, 0, 0, 0) - Date.now()) / 1000;
