// Saving a table as a file.

import { html } from "./dom.js";

/** With the token, as hidden standings need it. @param {import("./player.js").Player} player @param {string} path Ends in a query, or in `?`. */
export async function download(player, path) {
  // Where a comma is the decimal point, spreadsheets expect semicolons between cells.
  const delimiter = (0.5).toLocaleString(navigator.language).includes(",") ? "semicolon" : "comma";
  const asked = `${path}&format=csv&delimiter=${delimiter}`;
  const file = await player.call("GET", asked, { isSlow: true });
  html("a", { href: URL.createObjectURL(file), download: file.name }).click();
}
