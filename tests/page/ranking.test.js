import assert from "node:assert/strict";
import { test } from "node:test";
import {
  readOut,
  whatRoundsTell,
} from "../../api/mastermind_api/page/static/parts/fair-ranking.js";
import { placeIn } from "../../api/mastermind_api/page/static/parts/place.js";
import { inOrder } from "../../api/mastermind_api/page/static/parts/ranking.js";
import "./english.js";

const row = (name, rank, won = 3) => ({
  name,
  player_id: name,
  rank,
  won,
  attempts: 12,
  started: 3,
});

function said(rank_ranges, won = 3) {
  const items = Object.keys(rank_ranges).map((name, index) => row(name, index + 1, won));
  return readOut({ items, rank_ranges })
    .join(" ")
    .replace(/[\u2068\u2069]/g, "");
}

test("the clear places are read out, up to the first that is not", () => {
  assert.equal(
    said({ Ada: [1, 1], Bo: [2, 3], Cy: [2, 4], Di: [3, 4] }),
    "Ada is clearly 1st. 2nd place is too close to call between Bo and Cy. Bo is clearly ahead of 1 player.",
  );
  assert.match(
    said(Object.fromEntries([..."abcdefg"].map((name) => [name, [1, 7]]))),
    /e, and 2 others\.$/,
  );
  assert.equal(said({ Ada: [1, 1] }, 0), "Nobody has won a round.");
});

test("more rounds tell closer players apart", () => {
  assert.match(whatRoundsTell(2), /luck decides/);
  assert.match(whatRoundsTell(5), /about 0.8 guesses/);
  assert.match(whatRoundsTell(50), /about 0.2 guesses/);
});

test("equals are listed by name", () => {
  const rows = [row("Zoe", 1), row("No 10", 2), row("émile", 2), row("No 9", 2), row("Al", 5)];
  assert.deepEqual(
    inOrder(rows).map(({ name }) => name),
    ["Zoe", "émile", "No 9", "No 10", "Al"],
  );
});

test("a player is told their own place", () => {
  const headline = (you, others = [], challenge = { closed: true }) =>
    placeIn({ challenge, you, items: [you, ...others], entrant_count: 30 })?.[0];
  assert.equal(headline(row("Ada", 1)), "You won!");
  assert.equal(headline(row("Ada", 1), [row("Bo", 1)]), "You won, in a tie!");
  assert.equal(headline(row("Ada", 22)), "You came 22nd");
  assert.equal(headline(row("Ada", 13), [row("Bo", 13)]), "You tied for 13th");
  assert.equal(headline(row("Ada", 1, 0)), "No code cracked this time");
  assert.equal(
    headline(row("Ada", 1, 0), [], { closed: true, waiting: true }),
    "No contest this time",
  );
  assert.equal(headline(row("Ada", 1), [], { closed: false }), undefined);
});
