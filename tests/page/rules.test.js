import assert from "node:assert/strict";
import { test } from "node:test";
import { CLASSIC, nextRound, presetOf } from "../../api/mastermind_api/page/static/lib/rules.js";
import "./english.js";

test("the next round is the first that is open or can be begun", () => {
  const games = [
    { round: 1, status: "won" },
    { round: 3, status: "in_progress" },
  ];
  const next = (can_start, can_guess) => nextRound({ rounds: 4, can_start, can_guess }, games);
  assert.deepEqual([next(true, true), next(false, true), next(false, false)], [2, 3, undefined]);
});

test("a preset is known by its board, and not by its limits", () => {
  const classic = {
    ...CLASSIC,
    colors: "ABCDEF",
    repeats_in_guesses: true,
    time_limit: 60,
    max_attempts: null,
  };
  assert.equal(presetOf(classic).name, "Classic");
  for (const other of [{ colors: "123456" }, { code_size: 5 }, { color_names: ["red"] }])
    assert.equal(presetOf({ ...classic, ...other }), undefined);
});
