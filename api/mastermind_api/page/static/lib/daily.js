// The daily, by the server's clock and the player's own time zone.

import { serverNow } from "./server-time.js";

const PREFIX = "daily-";
export const FIRST_DATE = "2026-01-01";
export const POINTS_BEFORE_ATTEMPTS = 11;

/** As a date field spells it: `2026-12-25T18:30`. @param {Date} time */
export const localTime = (time) =>
  new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);

/** The player's own date. Ask only after a reply has come, which tells the server's time. */
export const today = () => localTime(new Date(serverNow())).slice(0, 10);

/** @param {string} date */
export const dailyOf = (date) => PREFIX + date;

export const todaysDaily = () => dailyOf(today());

/** Whether a daily of this date can no longer count, in any time zone. @param {string} date */
export const isOverEverywhere = (date) => serverNow() > Date.parse(`${date}T23:59:59.999-12:00`);

/** @param {{status: string, attempts: number}} game One that has ended in time. */
export const pointsOf = ({ status, attempts }) =>
  status === "won" ? POINTS_BEFORE_ATTEMPTS - attempts : 0;

/** Null for any other challenge. @param {string | null} id */
export const dateOfDaily = (id) => (id?.startsWith(PREFIX) ? id.slice(PREFIX.length) : null);

export const secondsToNextDaily = () =>
  Math.ceil((new Date(serverNow()).setHours(24, 0, 0, 0) - serverNow()) / 1000);
