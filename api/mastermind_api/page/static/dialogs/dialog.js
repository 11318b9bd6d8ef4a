// Dialogs, which exist only while they are open.

import { actions, button, form, html, statusLine } from "../lib/dom.js";

/** @typedef {import("../lib/dom.js").Child} Child */

/** @param {string} title @param {Child[]} children */
function open(title, ...children) {
  const heading = html("h2", { tabindex: -1, autofocus: true }, title);
  const dialog = html("dialog", { "aria-label": title }, heading, ...children);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** @param {string} title @param {Child[]} content @param {Child[]} controls */
export function openDialog(title, content, controls = [], leave = "Close") {
  const dialog = open(
    title,
    ...content,
    actions(
      ...controls,
      button(leave, () => dialog.close()),
    ),
  );
  return dialog;
}

/** @param {string} question @param {string} about @param {string} yes @returns {Promise<boolean>} */
export function confirmed(question, about, yes, no = "Cancel") {
  const agree = button(yes, () => dialog.close("yes"), { class: "primary" });
  const dialog = openDialog(question, [html("p", {}, about)], [agree], no);
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(!!dialog.returnValue)),
  );
}

/**
 * If `submit` is refused, the dialog says why. Otherwise it must move on, which closes the dialog.
 * @param {import("../app.js").App} app @param {string} title @param {Child[]} fields
 * @param {string} label @param {() => Promise<unknown>} submit
 */
export function openForm(app, title, fields, label, submit) {
  const status = statusLine({ role: "alert" });
  const controls = actions(
    html("button", { class: "primary" }, label),
    button("Cancel", () => dialog.close()),
  );
  const send = () => app.attempt(submit, status.warn);
  const dialog = open(title, form(send, { class: "stack" }, ...fields, status.node, controls));
}
