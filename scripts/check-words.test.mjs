// Plants each kind of fault in a small page, and expects check-words.mjs to name it.

import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import test from "node:test";
import { faultsOf } from "./check-words.mjs";

const VIEW = 't("language.direction"); t("game.hello", { name }); t("game.tries", { count });';
const ENGLISH = {
  hello: "Hello, {{name}}",
  tries_one: "{{count}} try",
  tries_other: "{{count}} tries",
};
const FRENCH = { ...ENGLISH, tries_many: "{{count}} d'essais" };

const catalogue = (game) => JSON.stringify({ language: { direction: "ltr" }, game });

function faultsWith({ code = "", en, fr, body = "" }) {
  const page = mkdtempSync(join(tmpdir(), "page-"));
  const files = {
    "index.html": `<body>${body}</body>`,
    "static/views/game.js": VIEW + code,
    "static/languages/en.json": catalogue({ ...ENGLISH, ...en }),
    "static/languages/fr.json": catalogue({ ...FRENCH, ...en, ...fr }),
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
  [{ code: 't("game.bye")' }, "views/game.js:1: the message game.bye is missing"],
  [{ fr: { hello: undefined } }, "fr.json: game.hello is missing"],
  [{ en: { bye: "Bye" } }, "en.json: game.bye is unused"],
  [{ fr: { bye: "Salut" } }, "fr.json: game.bye is unused"],
  [{ fr: { hello: "Salut, {{nom}}" } }, "fr.json: game.hello must have the places name"],
  [
    { code: 't("game.hello", { who })' },
    "views/game.js:1: game.hello has the places name, but gets who",
  ],
  [{ fr: { tries_many: undefined } }, "fr.json: game.tries_many is missing"],
  [{ code: 'say("Well done")' }, 'views/game.js:1: "Well done" belongs in the catalogue'],
  [{ code: 'html("p", {}, "won")' }, 'views/game.js:1: "won" belongs in the catalogue'],
  [{ code: 'show({ title: "peg" })' }, 'views/game.js:1: "peg" belongs in the catalogue'],
  [{ body: "<h1>Hello</h1>" }, "index.html: its words belong in the catalogue"],
])
  test(fault, () => assert.deepEqual(faultsWith(planted), [fault]));
