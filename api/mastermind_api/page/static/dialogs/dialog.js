// Dialogs, which exist only while they are open.

import { ApiError } from "../lib/api.js";
import { actions, button, form, html, stack, statusLine } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { refusal } from "../lib/refusals.js";
import { Screen } from "../lib/screen.js";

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
export function openDialog(title, content, controls = [], leave = t("dialog.close")) {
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

/**
 * A dialog that stays up to date, as a view does. It must be drawn as a `stack`.
 * @param {import("../app.js").App} app @param {string} title
 * @param {(screen: Screen) => import("../lib/screen.js").Load} content
 */
export function openScreen(app, title, content) {
  const [body, closing] = [stack(t("common.loading")), new AbortController()];
  const screen = new Screen(app, body, closing.signal);
  openDialog(title, [body]).addEventListener("close", () => closing.abort());
  screen.start(content(screen), async (failure) => {
    if (!(failure instanceof ApiError)) throw failure;
    return () => stack(refusal(failure));
  });
}

/**
 * The answer that the player chose, or "" if they left. The first is the usual one.
 * @param {string} question @param {string} about @param {string[]} answers @returns {Promise<string>}
 */
export function asked(question, about, answers, leave = t("dialog.cancel")) {
  const buttons = answers.map((answer, index) =>
    button(answer, () => dialog.close(answer), { class: index === 0 && "primary" }),
  );
  const dialog = openDialog(question, [html("p", {}, about)], buttons, leave);
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue)),
  );
}

/** @param {string} question @param {string} about @param {string} yes */
export const confirmed = async (question, about, yes, no = t("dialog.cancel")) =>
  !!(await asked(question, about, [yes], no));

/**
 * If `submit` is refused, the dialog says why. Otherwise it must go to a view, which closes the dialog.
 * Gives the button that submits.
 * @param {import("../app.js").App} app @param {string} title @param {Child[]} fields
 * @param {string} label @param {(form: HTMLFormElement) => Promise<unknown>} submit
 */
export function openForm(app, title, fields, label, submit) {
  const status = statusLine({ role: "alert" });
  const primary = html("button", { class: "primary" }, label);
  const cancel = button(t("dialog.cancel"), () => dialog.close());
  const controls = html("div", { class: "stack form-end" }, status.node, actions(primary, cancel));
  const send = (/** @type {HTMLFormElement} */ form) =>
    app.attempt(() => submit(form), status.warn);
  const attributes = { class: "stack", oninput: () => status.say("") };
  const dialog = open(title, form(send, attributes, ...fields, controls));
  // A browser cannot point at an invalid field in a folded section, and would say nothing.
  const unfold = (/** @type {Event} */ { target }) =>
    target instanceof Element && target.closest("details")?.setAttribute("open", "");
  dialog.addEventListener("invalid", unfold, { capture: true });
  return primary;
}
