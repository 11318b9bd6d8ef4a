// Makes what is on screen equal to a fresh drawing, and keeps every node that is in both.
// So the focus, the scroll positions and whatever the player has typed all survive.
//
// It compares with the drawing before, and not with the screen. So what has not changed is left
// alone, even if the browser has translated it since.

import { drawings, setAttribute } from "./dom.js";

/** Gives whether anything changed. @param {Node} shown @param {Node} drawn It is taken apart. @returns {boolean} */
export function patch(shown, drawn) {
  const [before = {}, after = {}] = [drawings.get(shown), drawings.get(drawn)];
  if (!(shown instanceof Element && drawn instanceof Element)) {
    if (before.text === after.text) return false;
    shown.nodeValue = drawn.nodeValue;
    drawings.set(shown, after);
    return true;
  }
  const isUntouched = shown instanceof HTMLInputElement && !isEdited(shown);
  const [own, other] = /** @type {HTMLElement[]} */ ([shown, drawn]);
  const hasNewAttributes = patchAttributes(
    own,
    other,
    before.attributes ?? {},
    after.attributes ?? {},
  );
  if (isUntouched && isEdited(shown)) restore(shown);
  const { children, hasChanged } = patchChildren(
    shown,
    before.children ?? [],
    after.children ?? [],
  );
  drawings.set(shown, { ...after, children });
  return hasNewAttributes || hasChanged;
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

/** @typedef {import("./dom.js").Attributes} Attributes */

/** @param {HTMLElement} shown @param {HTMLElement} drawn @param {Attributes} before @param {Attributes} after */
function patchAttributes(shown, drawn, before, after) {
  const changed = Object.keys({ ...before, ...after }).filter(
    (name) => before[name] !== after[name],
  );
  for (const name of changed)
    if (!name.startsWith("--")) setAttribute(shown, name, after[name]);
    else if (!drawn.style.length) shown.removeAttribute("style");
    else shown.style.cssText = drawn.style.cssText; // The security policy forbids the attribute.
  return changed.some((name) => !name.startsWith("on")); // A handler is new in every drawing.
}

/** Children with the same key are the same thing, in their order. @param {Node} node */
const keyOf = (node) =>
  node instanceof Element
    ? `${node.nodeName} ${node.id || node.getAttribute("data-key") || node.getAttribute("class")}`
    : node.nodeName;

/** @param {Element} parent @param {Node[]} before @param {Node[]} drawn */
function patchChildren(parent, before, drawn) {
  /** @type {Map<string, Node[]>} */
  const unused = new Map();
  for (const child of before)
    unused.set(keyOf(child), [...(unused.get(keyOf(child)) ?? []), child]);
  let [hasChanged, mustArrange] = [false, before.length !== drawn.length];
  const children = drawn.map((child, index) => {
    const kept = unused.get(keyOf(child))?.shift();
    const isChanged = !kept || patch(kept, child);
    hasChanged ||= isChanged;
    // A translation may have put nodes of its own in the place of the one that has changed.
    mustArrange ||= kept !== before[index] || (isChanged && !parent.contains(kept ?? null));
    return kept ?? child;
  });
  if (mustArrange) arrange(parent, children);
  return { children, hasChanged: hasChanged || mustArrange };
}

/** @param {Element} parent @param {Node[]} children */
function arrange(parent, children) {
  const wanted = new Set(children);
  for (const child of [...parent.childNodes]) if (!wanted.has(child)) child.remove();
  // Moving a node takes its focus away, so one that is in its place is left alone.
  let next = parent.firstChild;
  for (const child of children) {
    if (child === next) next = child.nextSibling;
    else parent.insertBefore(child, next);
  }
}
