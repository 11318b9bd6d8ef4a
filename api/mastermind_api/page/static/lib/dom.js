// Small helpers for building the page. Strings always become text, never markup.

import { piecesOf, plain } from "./isolates.js";
import { numeral, t } from "./language.js";

/** @typedef {Node | string | number | null | undefined | false} Child An empty one is left out. */
/** @typedef {string | number | boolean | null | undefined | ((event: any) => unknown)} Value */
/** @typedef {Record<string, Value>} Attributes A function is a handler, such as `onclick`. */

/**
 * What each node was last drawn with, for `patch`. A browser's translation changes only the nodes.
 * @type {WeakMap<Node, {attributes?: Attributes, children?: Node[], text?: string}>}
 */
export const drawings = new WeakMap();

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @template {Element} Parent @param {Parent} node @param {Child[]} children */
export function fill(node, ...children) {
  const isTextOnly = node instanceof HTMLOptionElement || node instanceof HTMLTextAreaElement;
  const nodes = children.flatMap((child) => {
    if (!child && child !== 0) return [];
    return isTextOnly ? textNode(plain(String(child))) : nodeOf(child);
  });
  node.replaceChildren(...nodes);
  drawings.set(node, { ...drawings.get(node), children: nodes });
  return node;
}

/** @param {string} text */
function textNode(text) {
  const node = new Text(text);
  drawings.set(node, { text });
  return node;
}

/** @param {Node | string | number} child @returns {Node} */
function nodeOf(child) {
  if (child instanceof Node) return child;
  const pieces = piecesOf(typeof child === "number" ? numeral(child) : child);
  const nodes = pieces.map(({ text, dir }) =>
    dir ? html("span", { dir, translate: "no" }, text) : textNode(text),
  );
  return nodes.length === 1 ? nodes[0] : html("span", {}, ...nodes); // One item of a grid.
}

/** @param {HTMLElement | SVGElement} node @param {string} name @param {Value} value */
export function setAttribute(node, name, value) {
  if (name.startsWith("on")) Reflect.set(node, name, value ?? null);
  else if (value || value === 0 || (name === "alt" && value === ""))
    node.setAttribute(name, plain(String(value)));
  else node.removeAttribute(name);
}

/** @param {HTMLElement | SVGElement} node @param {Attributes} attributes */
function describe(node, attributes) {
  drawings.set(node, { attributes });
  for (const [name, value] of Object.entries(attributes))
    if (name.startsWith("--")) node.style.setProperty(name, String(value));
    else setAttribute(node, name, value);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  describe(node, attributes);
  return fill(node, ...children);
}

/** @param {keyof SVGElementTagNameMap} tag @param {Attributes} attributes @param {Child[]} children */
export function svg(tag, attributes = {}, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  describe(node, attributes);
  return fill(node, ...children);
}

/**
 * It ignores the second half of a double click, and any click while its action is under way.
 * @param {Child} label @param {() => unknown} action @param {Attributes} attributes
 */
export function button(label, action, attributes = {}) {
  /** @param {MouseEvent & {currentTarget: HTMLElement}} event */
  const onclick = ({ detail, currentTarget }) => detail > 1 || whileBusy(currentTarget, action);
  // By its key, a button that is drawn again never turns into another under the player's finger.
  const key = typeof label === "string" ? label : attributes["aria-label"];
  return html("button", { type: "button", "data-key": key, onclick, ...attributes }, label);
}

/** @param {(form: HTMLFormElement) => unknown} action Run on submitting. @param {Attributes} attributes @param {Child[]} children */
export function form(action, attributes, ...children) {
  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  function onsubmit(event) {
    const submitted = event.currentTarget;
    event.preventDefault();
    whileBusy(submitted, () => action(submitted));
  }
  return html("form", { onsubmit, ...attributes }, ...children);
}

/** @param {HTMLFormElement} form @param {string} name */
export const inputOf = (form, name) =>
  /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** @param {HTMLElement} node @param {() => unknown} action */
async function whileBusy(node, action) {
  if (node.hasAttribute("data-busy")) return;
  node.toggleAttribute("data-busy", true);
  try {
    await action();
  } finally {
    node.toggleAttribute("data-busy", false);
  }
}

/** The whole of a view. @param {string} name Its class in `page.css`. @param {Child[]} children */
export const layout = (name, ...children) => html("main", { id: "view", class: name }, ...children);

/** @param {Child[]} children */
export const stack = (...children) => html("div", { class: "stack" }, ...children);

/** @param {string} address What follows the `#`. @param {Child} label @param {Attributes} attributes */
export const link = (address, label, attributes = {}) =>
  html("a", { href: `#${address}`, ...attributes }, label);

/** @param {Child[]} controls */
export const actions = (...controls) => html("div", { class: "actions" }, ...controls);

/** @param {Child[]} children */
export const quiet = (...children) => html("p", { class: "quiet" }, ...children);

/** @param {string} title @param {Attributes} attributes @param {Child[]} children */
export const panel = (title, attributes, ...children) =>
  html(
    "section",
    { class: "panel", "aria-label": title, ...attributes },
    html("h2", {}, title),
    ...children,
  );

/** @param {Child} title @param {Child} detail @param {Child} clock */
export const heading = (title, detail = "", clock = null) =>
  html(
    "div",
    { class: "heading" },
    html("h2", { id: "title", tabindex: -1 }, title),
    html("p", { id: "rules" }, detail),
    clock,
  );

/** For a dialog that is drawn only once: a line that screen readers speak when it changes. @param {Attributes} attributes */
export function statusLine(attributes = {}) {
  const node = html("p", { role: "status", class: "status", ...attributes });
  /** @param {boolean} isError */
  const writer = (isError) => (/** @type {string} */ text) => {
    fill(node, text);
    node.classList.toggle("error", isError);
  };
  return { node, say: writer(false), warn: writer(true) };
}

/** @param {Child[]} headings @param {Child[][]} rows @param {string[]} keys Tell rows that move apart. */
export function table(headings, rows, keys = []) {
  /** @param {"th" | "td"} tag @param {Child[]} cells */
  const line = (tag, cells, key = "") =>
    html("tr", { "data-key": key }, ...cells.map((cell) => html(tag, {}, cell)));
  const body = html("tbody", {}, ...rows.map((cells, index) => line("td", cells, keys[index])));
  const whole = html("table", {}, html("thead", {}, line("th", headings)), body);
  return html("div", { class: "scrolls", tabindex: 0 }, whole); // With large text, it may not fit.
}

/** @param {Record<string, Child>} values */
export function figures(values) {
  const tiles = Object.entries(values).map(([name, value]) =>
    html("div", {}, html("dt", {}, name), html("dd", {}, value)),
  );
  return html("dl", { class: "figures" }, ...tiles);
}

/** Text that only screen readers get. @param {string} text */
export const unseen = (text) => html("span", { class: "unseen" }, text);

/** Has screen readers speak it now. @param {string} text */
export function announce(text) {
  fill(byId("announcer"), text);
}

let titleSet = "";

/** The tab's, by default the site's name. One that has not changed keeps any translation. @param {string} [title] */
export function setTitle(title = t("site.name")) {
  if (title !== titleSet) document.title = plain(title);
  titleSet = title;
}
