// The codes left after each move.

import { html, svg } from "../lib/dom.js";
import { inARow, numeral, t } from "../lib/language.js";

const [WIDTH, HEIGHT, MARGIN] = [340, 140, 24];
const LABEL_WIDTH = 36;

/** @param {number[]} counts */
export function chart(counts) {
  const step = (WIDTH - 2 * MARGIN) / (counts.length - 1);
  const floor = HEIGHT - MARGIN - 4;
  const x = (/** @type {number} */ move) => MARGIN + move * step;
  // On a log scale, equal drops are equal amounts of information.
  const y = (/** @type {number} */ left) =>
    floor - (Math.log(left) / Math.log(Math.max(2, counts[0]))) * (floor - MARGIN);
  const [every, last] = [Math.ceil(LABEL_WIDTH / step), counts.length - 1];
  const marks = counts.flatMap((left, move) =>
    move === last || (move % every === 0 && move + every <= last)
      ? [
          svg("circle", { cx: x(move), cy: y(left), r: 4 }),
          svg("text", { x: x(move), y: y(left) - 10 }, short(left)),
          svg("text", { x: x(move), y: HEIGHT - 6, class: "tick" }, move || t("chart.start")),
        ]
      : [],
  );
  const label = t("chart.label", {
    numbers: inARow(counts.map((left) => numeral(left, { useGrouping: false }))),
  });
  const picture = svg(
    "svg",
    { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    svg("line", { x1: 0, x2: WIDTH, y1: floor, y2: floor }),
    svg("polyline", { points: counts.map((left, move) => `${x(move)},${y(left)}`).join(" ") }),
    ...marks,
  );
  return html("figure", {}, html("figcaption", {}, t("chart.codesLeftAfter")), picture);
}

/** About four characters at most. @param {number} number */
const short = (number) =>
  numeral(number, number < 10_000 ? { useGrouping: false } : { notation: "compact" });
