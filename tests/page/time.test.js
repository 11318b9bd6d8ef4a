import assert from "node:assert/strict";
import { test } from "node:test";
import { secondsToNextDaily, todaysDaily } from "../../api/mastermind_api/page/static/lib/daily.js";
import { noteServerTime, serverNow } from "../../api/mastermind_api/page/static/lib/server-time.js";
import { onAClock } from "../../api/mastermind_api/page/static/lib/words.js";
import { bare } from "./english.js";

function serverSays(time) {
  noteServerTime(new Response(null, { headers: { Date: time } }), Date.now());
}

test("the server's clock wins, whether the device's is ahead or behind", () => {
  for (const time of ["2001-01-01T00:00:00Z", "2099-01-01T00:00:00Z"]) {
    serverSays(time);
    assert.ok(Math.abs(serverNow() - Date.parse(time)) < 30_000);
  }
});

test("the daily is that of the player's own date", () => {
  serverSays("2026-06-10T23:00:00Z");
  for (const [zone, daily, hoursLeft] of [
    ["Pacific/Honolulu", "daily-2026-06-10", 11],
    ["Asia/Tokyo", "daily-2026-06-11", 16],
  ]) {
    process.env.TZ = zone;
    assert.deepEqual([todaysDaily(), Math.round(secondsToNextDaily() / 3600)], [daily, hoursLeft]);
  }
});

test("a clock fits in seven characters", () => {
  const shown = [5, 65, 3661, 36_000, 172_800].map(onAClock).map(bare);
  assert.deepEqual(shown, ["0:05", "1:05", "1:01:01", "10h", "2d"]);
});
