// Tests that need words import this first.

import { readFileSync } from "node:fs";
import { speak } from "../../api/mastermind_api/page/static/lib/language.js";

/** Loads a catalogue. */
export function use(name, locale = name) {
  const file = `../../api/mastermind_api/page/static/languages/${name}.json`;
  speak(locale, JSON.parse(readFileSync(new URL(file, import.meta.url))));
}

export const bare = (text) => text.replace(/[\u2066-\u2069]/g, "");

use("en");
