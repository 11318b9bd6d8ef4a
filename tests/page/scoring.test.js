import assert from "node:assert/strict";
import { test } from "node:test";
import { earnings, scoreOf } from "../../api/mastermind_api/page/static/lib/scoring.js";

test("no peg of the code is counted twice", () => {
  assert.deepEqual(earnings("BBBA", "BFEB"), ["exact", "misplaced", "", ""]);
  assert.deepEqual(earnings("AABA", "BCCA"), ["", "", "misplaced", "exact"]);
  assert.deepEqual(scoreOf("🔴🟢🟢", "🟢🟢🔴"), { exact: 1, misplaced: 2 });
});
