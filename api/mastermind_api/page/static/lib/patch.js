// Makes what is on screen equal to a fresh drawing, and keeps every node that is in both.
// So the focus, the scroll positions and whatever the player has typed all survive.

import { handlerNames } from "./dom.js";

// These are set by what the player does, and never by a drawing.
const KEPT_ATTRIBUTES = ["data-busy", "open"];

/** @param {Node} shown @param {Node} drawn It is taken apart. */
export function patch(shown, drawn) {
  if (shown instanceof Element && drawn instanceof Element) {
    const isUntouched = shown instanceof HTMLInputElement && !isEdited(shown);
    patchAttributes(/** @type {HTMLElement} */ (shown), /** @type {HTMLElement} */ (drawn));
    if (isUntouched && isEdited(shown)) restore(shown);
    patchChildren(shown, drawn);
  } else if (shown.nodeValue !== drawn.nodeValue) {
    shown.nodeValue = drawn.nodeValue;
  }
}

/** Whether the player has made a field differ from how it was drawn. @param {HTMLInputElement} input */
export const isEdited = (input) =>
  input.type === "checkbox"
    ? input.checked !== input.defaultChecked
    : input.value !== input.defaultValue;

/** @param {HTMLInputElement} input */
function restore(input) {
  if (input.type === "checkbox") input.checked = input.defaultChecked;
  else input.value = input.defaultValue;
}

/** @param {HTMLElement} shown @param {HTMLElement} drawn */
function patchAttributes(shown, drawn) {
  for (const name of new Set([...shown.getAttributeNames(), ...drawn.getAttributeNames()])) {
    const value = drawn.getAttribute(name);
    if (value === shown.getAttribute(name) || KEPT_ATTRIBUTES.includes(name)) continue;
    if (value === null) shown.removeAttribute(name);
    else if (name !== "style") shown.setAttribute(name, value);
    else shown.style.cssText = value; // The content security policy forbids the attribute.
  }
  const handlers = handlerNames.get(drawn) ?? [];
  for (const name of [...(handlerNames.get(shown) ?? []), ...handlers])
    Reflect.set(shown, name, Reflect.get(drawn, name));
  handlerNames.set(shown, handlers);
}

/** Children with the same key are the same thing, in their order. @param {Node} node */
const keyOf = (node) =>
  node instanceof Element
    ? `${node.nodeName} ${node.id || node.getAttribute("data-key") || node.getAttribute("class")}`
    : node.nodeName;

/** @param {Element} shown @param {Element} drawn */
function patchChildren(shown, drawn) {
  /** @type {Map<string, ChildNode[]>} */
  const unused = new Map();
  for (const child of shown.childNodes)
    unused.set(keyOf(child), [...(unused.get(keyOf(child)) ?? []), child]);
  const wanted = [...drawn.childNodes].map((child) => {
    const kept = unused.get(keyOf(child))?.shift();
    if (kept) patch(kept, child);
    return kept ?? child;
  });
  for (const child of [...unused.values()].flat()) child.remove();
  // Moving a node takes its focus away, so one that is in its place is left alone.
  let next = shown.firstChild;
  for (const child of wanted) {
    if (child === next) next = child.nextSibling;
    else shown.insertBefore(child, next);
  }
}
