// The way into a contest, for its host to show: an address, a join code and a QR code.

import { nullIf, siteUrl } from "../lib/api.js";
import { button, form, html, inputOf } from "../lib/dom.js";
import { leftToRight } from "../lib/isolates.js";
import { rich, t } from "../lib/language.js";
import { secondsUntil } from "./countdown.js";
import { field } from "./fields.js";
import { qrCode } from "./qr.js";

const RENEW_BELOW_SECONDS = 3 * 3600;

/** Whether the page's address works only on this computer. */
export const isLocal = () =>
  /^(localhost|127\.[\d.]+|\[::1?\]|0\.0\.0\.0)$/.test(location.hostname);

export function onlyHere() {
  const option = leftToRight(["--host", "0.0.0.0"]);
  return t("door.othersCannotUse", { option });
}

/** @param {string} code */
export const spaced = (code) => `${code.slice(0, 4)} ${code.slice(4)}`;

/** It keeps the join code alive for as long as it is shown. */
export class Door {
  #visit;
  /** @type {JoinCode | null} */
  #code = null;

  /** @param {import("../app.js").Visit} visit */
  constructor(visit) {
    this.#visit = visit;
  }

  /** Only the host gets a code. On any other screen, the QR code holds the link. @param {Challenge} challenge */
  async load({ id, can_manage }) {
    const { player, store } = this.#visit.app;
    if (!can_manage) this.#code = null;
    else if (!this.#code || secondsUntil(this.#code.expires_at) < RENEW_BELOW_SECONDS)
      this.#code = await player
        .call("POST", `challenges/${id}/join-code`)
        .catch(nullIf("not-your-challenge"));
    const [code, given] = [this.#code?.join_code, isLocal() && store.recall("class-address")];
    const site = given || siteUrl("");
    const link = `${site}#${code ? `join=${code}` : `challenge=${id}`}`;
    const picture = await qrCode(link);
    const address = (code ? site : link).replace(/^http:\/\/|\/$/g, "");
    const place = () => html("b", { class: "address" }, leftToRight([address]));
    const parts = () => [
      html(
        "p",
        {},
        ...(code
          ? rich("door.goChooseJoin", { address: place() })
          : rich("door.goTo", { address: place() })),
      ),
      code && html("p", { id: "join-code" }, leftToRight([spaced(code)])),
      isLocal() && !given && html("p", { class: "error" }, t("door.worksOnlyComputer")),
    ];
    return {
      draw: () => html("div", { class: "door" }, html("div", {}, ...parts()), picture()),
      warning: () => isLocal() && this.#addressForm(given),
    };
  }

  /** Opening the other address would not do: there, this browser is not the host. @param {string | null} given */
  #addressForm(given) {
    const [visit, { store }] = [this.#visit, this.#visit.app];
    const keep = (/** @type {string | null} */ address) => {
      store.remember("class-address", address);
      return visit.refresh();
    };
    if (given) return button(t("door.changeTheAddress"), () => keep(null), { class: "link" });
    /** @param {HTMLFormElement} typed */
    const submit = (typed) => {
      const address = inputOf(typed, "address").value.trim().replace(/\/$/, "");
      return keep(`${address.includes("://") ? "" : "http://"}${address}/`);
    };
    const attributes = { name: "address", required: true, placeholder: "192.168.1.20:8000" };
    return form(
      submit,
      { id: "only-here", class: "offer" },
      html("p", {}, onlyHere()),
      field(t("door.addressPrinted"), attributes).node,
      html("button", {}, t("door.useIt")),
    );
  }
}
