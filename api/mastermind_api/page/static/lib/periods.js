// Days, weeks, months and years. A date is text, such as `2026-12-25`, and has no time zone.

import { intl } from "./language.js";

const DAY_MS = 86_400_000;

/** @typedef {"day" | "week" | "month" | "year"} Unit */
/** @typedef {{unit: Unit, first: string, last: string}} Period */

/** @param {number} time */
const dateAt = (time) => new Date(time).toISOString().slice(0, 10);

/** @param {string} date @param {number} days */
export const addDays = (date, days) => dateAt(Date.parse(date) + days * DAY_MS);

/** From 0 for Monday. Every member's week starts then, so that all see the same table. @param {string} date */
export const weekdayOf = (date) => (new Date(date).getUTCDay() + 6) % 7;

/** For a date from an address, which anybody can edit. @param {string | null} text @param {string} least @param {string} most */
export function dateWithin(text, least, most) {
  const time = Date.parse(text ?? "");
  return text && text >= least && text <= most && time > 0 && dateAt(time) === text ? text : null;
}

/** The one that holds this date. @param {Unit} unit @param {string} date @returns {Period} */
export function periodOf(unit, date) {
  const [year, month] = date.split("-").map(Number);
  const monday = addDays(date, -weekdayOf(date));
  const [first, last] = {
    day: [date, date],
    week: [monday, addDays(monday, 6)],
    month: [dateAt(Date.UTC(year, month - 1, 1)), dateAt(Date.UTC(year, month, 0))],
    year: [`${year}-01-01`, `${year}-12-31`],
  }[unit];
  return { unit, first, last };
}

/** @param {Period} period */
export function datesIn({ first, last }) {
  const length = (Date.parse(last) - Date.parse(first)) / DAY_MS + 1;
  return Array.from({ length }, (_, index) => addDays(first, index));
}

/** @type {Record<Unit, Intl.DateTimeFormatOptions>} */
const SHOWN = {
  day: { weekday: "short", day: "numeric", month: "short", year: "numeric" },
  week: { day: "numeric", month: "short", year: "numeric" },
  month: { month: "long", year: "numeric" },
  year: { year: "numeric" },
};

/** Dailies follow this calendar, even where another is usual. @param {Intl.DateTimeFormatOptions} options */
const format = (options) =>
  intl(Intl.DateTimeFormat, { ...options, timeZone: "UTC", calendar: "gregory" });

/** @param {Period} period */
export const periodName = ({ unit, first, last }) =>
  format(SHOWN[unit]).formatRange(new Date(first), new Date(unit === "week" ? last : first));

/** @param {string} date */
export const dateName = (date) => format(SHOWN.day).format(new Date(date));

/** @param {string} date */
export const shortDate = (date) => format(SHOWN.week).format(new Date(date));

/** @param {string} date */
export const weekdayLetter = (date) => format({ weekday: "narrow" }).format(new Date(date));
