import assert from "node:assert/strict";
import { test } from "node:test";
import { colorOfKey, lookOf } from "../../api/mastermind_api/page/static/lib/colors.js";

const looks = (colors, color_names = null) =>
  [...colors].map((color) => lookOf(color, { colors, color_names }));

test("named colors are labelled by their initials, and a taken one by its last letter", () => {
  const labels = (names) => looks("ABCD", names.split(" ")).map((look) => look.label);
  assert.deepEqual(labels("red green blue black"), [..."RGBK"]);
  assert.deepEqual(labels("rot grün blau gelb"), [..."RGBL"]);
  assert.deepEqual(labels("синий красный зелёный белый"), [..."СКЗБ"]);
});

test("a name gives the same hue in any language", () => {
  const hues = (names) => looks("ABC", names.split(" ")).map((look) => look.hue);
  for (const names of ["rot grün blau", "красный зелёный синий"])
    assert.deepEqual(hues(names), hues("red green blue"));
  assert.equal(new Set(hues("red green blue")).size, 3);
});

test("colors that no key types get the digits", () => {
  const palette = { colors: "💛x💙".toUpperCase(), color_names: null };
  const typed = [..."1x2"].map((key) => colorOfKey(key, palette));
  assert.deepEqual(typed, [...palette.colors]);
});
