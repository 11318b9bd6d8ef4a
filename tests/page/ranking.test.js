import assert from "node:assert/strict";
import { test } from "node:test";
import { overlap } from "../../api/mastermind_api/page/static/parts/fair-ranking.js";

const row = (won, expected_attempts_interval) => ({ won, expected_attempts_interval });

test("places are too close to call only with equal wins, and ranges that meet or are unknown", () => {
  const closeTo = (other) => [overlap(row(3, [4, 5]), other), overlap(other, row(3, [4, 5]))];
  assert.deepEqual(closeTo(row(3, [5, 6])), [true, true]);
  assert.deepEqual(closeTo(row(3, null)), [true, true]);
  assert.deepEqual(closeTo(row(3, [5.1, 6])), [false, false]);
  assert.deepEqual(closeTo(row(2, [4, 5])), [false, false]);
});
