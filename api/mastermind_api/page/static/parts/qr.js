// QR codes, which the server draws.

import { call } from "../lib/api.js";
import { html } from "../lib/dom.js";
import { t } from "../lib/language.js";

/** @type {Map<string, string>} */
const drawn = new Map();

/** Gives a function that draws it. The link is shown as text too, so a failure only leaves it out. @param {string} text */
export async function qrCode(text) {
  if (!drawn.has(text)) {
    const reply = await call("POST", "qr-codes", { body: { text } }).catch(() => null);
    if (reply) drawn.set(text, `data:image/svg+xml,${encodeURIComponent(reply.svg)}`);
  }
  const src = drawn.get(text);
  return () => (src ? html("img", { class: "qr", alt: t("qr.linkQrCode"), src }) : null);
}
