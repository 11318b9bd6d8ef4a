// Plants each kind of fault in a small page, and expects check-words.mjs to name it.

import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import test from "node:test";
import { faultsOf } from "./check-words.mjs";

const VIEW = 't("language.direction"); t("hello", { name }); t("tries", { count });';
const ENGLISH = {
  "language.direction": "ltr",
  hello: "Hello, {{name}}",
  tries_one: "{{count}} try",
  tries_other: "{{count}} tries",
};
const FRENCH = { ...ENGLISH, tries_many: "{{count}} d'essais" };

function faultsWith({ code = "", en, fr, body = "" }) {
  const page = mkdtempSync(join(tmpdir(), "page-"));
  const files = {
    "index.html": `<body>${body}</body>`,
    "static/views/game.js": VIEW + code,
    "static/languages/en.json": JSON.stringify({ ...ENGLISH, ...en }),
    "static/languages/fr.json": JSON.stringify({ ...FRENCH, ...en, ...fr }),
  };
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(page, name)), { recursive: true });
    writeFileSync(join(page, name), text);
  }
  const faults = [...faultsOf(page)];
  rmSync(page, { recursive: true });
  return faults;
}

test("a sound page has no fault", () => assert.deepEqual(faultsWith({}), []));

for (const [planted, fault] of [
  [{ code: 't("bye")' }, "views/game.js:1: the message bye is missing"],
  [{ fr: { hello: undefined } }, "fr.json: hello is missing"],
  [{ en: { bye: "Bye" } }, "en.json: bye is unused"],
  [{ fr: { bye: "Salut" } }, "fr.json: bye is unused"],
  [{ fr: { hello: "Salut, {{nom}}" } }, "fr.json: hello must have the places name"],
  [{ code: 't("hello", { who })' }, "views/game.js:1: hello has the places name, but gets who"],
  [{ fr: { tries_many: undefined } }, "fr.json: tries_many is missing"],
  [{ code: 'say("Well done")' }, 'views/game.js:1: "Well done" belongs in the catalogue'],
  [{ code: 'html("p", {}, "won")' }, 'views/game.js:1: "won" belongs in the catalogue'],
  [{ code: 'show({ title: "peg" })' }, 'views/game.js:1: "peg" belongs in the catalogue'],
  [{ body: "<h1>Hello</h1>" }, "index.html: its words belong in the catalogue"],
])
  test(fault, () => assert.deepEqual(faultsWith(planted), [fault]));
