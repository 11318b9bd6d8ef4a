// A period's name, between buttons for the one before and the one after.

import { FIRST_DATE, today } from "../lib/daily.js";
import { html } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { addDays, periodName } from "../lib/periods.js";

/**
 * @param {import("../lib/periods.js").Period} period
 * @param {(date: string) => unknown} show Gets a date in the other period.
 */
export function stepper(period, show) {
  const [before, after] = [addDays(period.first, -1), addDays(period.last, 1)];
  /** @param {string} sign @param {string} label @param {string} date @param {boolean} disabled */
  const step = (sign, label, date, disabled) =>
    // Not a `button()`, which would take the second of two quick steps for a double click.
    html("button", { "aria-label": label, disabled, onclick: () => show(date) }, sign);
  return html(
    "div",
    { class: "stepper" },
    step("‹", t("stepper.earlier"), before, before < FIRST_DATE),
    html("h3", { id: "period", "aria-live": "polite" }, periodName(period)),
    step("›", t("stepper.later"), after, after > today()),
  );
}
