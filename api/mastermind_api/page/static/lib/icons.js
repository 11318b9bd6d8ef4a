// Small line drawings, on a grid of 24 by 24.

import { button, svg } from "./dom.js";

const PATHS = {
  erase: "M9 5h12v14H9l-6-7zM12 9l6 6M18 9l-6 6",
  flag: "M6 21V4h12l-3 4.5 3 4.5H6",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM9 12a3 3 0 1 0 6 0 3 3 0 1 0-6 0",
  share: "M12 15V3M8 7l4-4 4 4M7 11H5v10h14V11h-2",
};

/** @param {keyof typeof PATHS} name */
export const icon = (name) =>
  svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d: PATHS[name] }),
  );

/** @param {keyof typeof PATHS} name @param {string} label @param {() => unknown} action */
export const iconButton = (name, label, action) =>
  button(icon(name), action, { class: "plain", "aria-label": label, title: label });
