// Why a guess scored as it did: the code above the guess, and what each peg earned.

import { html, unseen } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { earnings, scoreOf } from "../lib/scoring.js";
import { spelt } from "../lib/words.js";
import { codePegs, line, pin, pins } from "./pegs.js";

/** @param {string} guess @param {string} code @param {Palette & {code_size: number}} rules */
export function comparison(guess, code, rules) {
  const marks = earnings(guess, code).map((kind) => html("span", { class: "mark" }, pin(kind)));
  /** @param {string} label @param {HTMLElement[]} parts */
  const row = (label, ...parts) => html("div", {}, html("small", {}, label), ...parts);
  return html(
    "div",
    { class: "comparison" },
    row(t("common.code"), codePegs(code, rules), unseen(spelt(code, rules))),
    row(
      t("why.guess"),
      codePegs(guess, rules),
      unseen(spelt(guess, rules)),
      pins(rules.code_size, scoreOf(guess, code)),
    ),
    row("", line(marks, { "aria-hidden": true })),
  );
}

/** A sentence for each peg. @param {string} guess @param {string} code @param {Palette} rules */
export function reasons(guess, code, rules) {
  const earned = earnings(guess, code);
  const items = [...guess].map((color, place) => {
    const [name, peg, kind] = [spelt(color, rules), place + 1, earned[place]];
    /** @type {Record<string, string>} */
    const sayings = {
      exact: t("why.exact", { name, peg }),
      misplaced: t("why.misplaced", { name, peg }),
    };
    const unearned = code.includes(color)
      ? t("why.tooMany", { name, peg })
      : t("why.absent", { name, peg });
    const text = kind ? sayings[kind] : unearned;
    return html("li", {}, pin(kind), text);
  });
  return html("ul", { class: "legend" }, ...items);
}
