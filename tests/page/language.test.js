import assert from "node:assert/strict";
import { test } from "node:test";
import { leftToRight, piecesOf } from "../../api/mastermind_api/page/static/lib/isolates.js";
import { bestMatch } from "../../api/mastermind_api/page/static/lib/language.js";
import { shownName } from "../../api/mastermind_api/page/static/lib/names.js";
import { attemptsOf, ordinal } from "../../api/mastermind_api/page/static/lib/words.js";
import { bare, use } from "./english.js";

test("the first language that has a catalogue wins, with its own region's numbers", () => {
  const catalogues = ["ar", "de", "en", "pt", "pt-PT", "zh-Hans"];
  for (const [wanted, name, locale] of [
    [["it-IT", "de-CH", "en"], "de", "de-CH"],
    [["zh-CN"], "zh-Hans", "zh-CN"],
    [["zh-TW", "ar-EG"], "ar", "ar-EG"],
    [["pt-PT"], "pt-PT", "pt-PT"],
    [["pt-AO"], "pt", "pt-AO"],
    [["en-US@posix", "ja"], "en", "en"],
    [[], "en", "en"],
  ])
    assert.deepEqual(bestMatch(wanted, catalogues), { name, locale });
});

test("plurals, numbers and a name that the page made up follow the language", () => {
  use("ar", "ar-EG");
  assert.deepEqual([2, 3, 11].map(attemptsOf), ["محاولتان", "٣ محاولات", "١١ محاولة"]);
  use("de");
  assert.deepEqual([attemptsOf(1000), ordinal(2)], ["1.000 Versuche", "Platz 2"]);
  assert.equal(bare(shownName("Player 1234")), "Spieler 1234");
  use("en");
});

test("a name cannot end its own isolation, and Arabic colors keep their order", () => {
  assert.deepEqual(piecesOf(`${shownName("a\u2069b")} won`), [
    { text: "ab", dir: "auto" },
    { text: " won", dir: undefined },
  ]);
  assert.equal(leftToRight(["أحمر", "أزرق"]), "\u2066أحمر\u200e أزرق\u2069");
});

test("a plural form that a catalogue lacks is taken from its general one", () => {
  use("en", "pl");
  assert.equal(attemptsOf(3), "3 attempts");
  use("en");
});
