import assert from "node:assert/strict";
import { test } from "node:test";
import { tellApart } from "../../api/mastermind_api/page/static/lib/names.js";
import { bare } from "./english.js";

test("only players who share a name get a tag, whatever its case or width", () => {
  const names = ["Sam", "sam", "Ｓam", "Mia"];
  const players = names.map((name, index) => ({ name, player_id: `${index}abcdef` }));
  const shown = players.map(tellApart([...players, players[3]]));
  assert.deepEqual(shown.map(bare), ["Sam #0abc", "sam #1abc", "Ｓam #2abc", "Mia"]);
});
