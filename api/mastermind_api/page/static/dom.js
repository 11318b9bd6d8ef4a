// Small helpers for building the page. Strings always become text, never markup.

export const byId = (id) => document.getElementById(id);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("--")) node.style.setProperty(name, value);
    else node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const count = (number, noun) =>
  `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

export function table(headings, rows) {
  const line = (tag, cells) => html("tr", {}, ...cells.map((cell) => html(tag, {}, cell)));
  const body = html("tbody", {}, ...rows.map((cells) => line("td", cells)));
  return html("table", {}, html("thead", {}, line("th", headings)), body);
}

export function figures(values) {
  const tile = ([name, value]) => html("div", {}, html("dt", {}, name), html("dd", {}, value));
  return html("dl", { class: "figures" }, ...Object.entries(values).map(tile));
}

/** Shows a message under the board, which screen readers speak too. */
export function say(text, { error = false } = {}) {
  byId("message").textContent = text;
  byId("message").classList.toggle("error", error);
}

/** For screen readers only. */
export function announce(text) {
  byId("announcer").textContent = text;
}
