import assert from "node:assert/strict";
import { test } from "node:test";
import { datesIn, dateWithin, periodOf } from "../../api/mastermind_api/page/static/lib/periods.js";

test("a period holds its date, in any time zone and across a change of the clocks", () => {
  for (const zone of ["Pacific/Kiritimati", "America/Los_Angeles", "Europe/Berlin"]) {
    process.env.TZ = zone;
    for (const [unit, date, first, last, length] of [
      ["day", "2026-03-29", "2026-03-29", "2026-03-29", 1],
      ["week", "2026-03-29", "2026-03-23", "2026-03-29", 7],
      ["week", "2026-12-28", "2026-12-28", "2027-01-03", 7],
      ["month", "2028-02-01", "2028-02-01", "2028-02-29", 29],
      ["month", "2026-12-31", "2026-12-01", "2026-12-31", 31],
      ["year", "2028-06-10", "2028-01-01", "2028-12-31", 366],
    ]) {
      assert.deepEqual(periodOf(unit, date), { unit, first, last });
      assert.equal(new Set(datesIn({ first, last })).size, length);
    }
  }
});

test("an edited address gives a real date in range, or none", () => {
  const within = (text) => dateWithin(text, "2026-01-01", "2026-06-10");
  assert.equal(within("2026-06-10"), "2026-06-10");
  for (const text of [null, "", "2026-02-30", "2026-06-11", "2025-12-31", "2026-03", "2026-0x"])
    assert.equal(within(text), null);
});
