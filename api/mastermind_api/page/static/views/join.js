// Getting into a contest by its join code: #join, or #join=CODE from a QR code.

import { ApiError, isError } from "../lib/api.js";
import { actions, form, html, inputOf, layout, quiet } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { spaced } from "../parts/door.js";
import { enterAs, nameField } from "../parts/entry.js";
import { field } from "../parts/fields.js";

const NOTE = "join-status";

/** @type {import("../app.js").View} */
export function showJoin(visit) {
  const [{ player }, given] = [visit.app, visit.address.get("join")];

  /** @param {HTMLFormElement} typed */
  const join = (typed) =>
    visit.act(NOTE, async () => {
      const code = encodeURIComponent(inputOf(typed, "code").value.replace(/[\s./]/g, "") || "-");
      /** @type {Challenge} */
      const { id } = await player.call("GET", `join-codes/${code}`).catch((failure) => {
        if (!isError(failure, "challenge-not-found")) throw failure;
        const detail =
          failure.reason === "closed" ? t("join.codeRightBut") : t("join.noOpenContest");
        throw new ApiError({ error: "worded", detail });
      });
      if (await enterAs(visit.app, id, inputOf(typed, "nickname").value))
        await visit.app.go(`contest=${id}`);
    });

  return async () => {
    const me = await player.profile();
    const code = {
      name: "code",
      value: given && spaced(given),
      inputmode: "numeric",
      dir: "ltr",
      placeholder: "0000 0000",
    };
    visit.once("focus", () => document.querySelectorAll("input")[given ? 1 : 0]?.focus());
    return () =>
      layout(
        "narrow",
        form(
          join,
          { id: "join", class: "panel" },
          html("h2", { id: "title" }, t("join.joinAContest")),
          field(t("join.joinCode"), { ...code, required: true }).node,
          nameField(!player.hasGivenName(me) && me.name),
          visit.note(NOTE),
          actions(html("button", { class: "primary" }, t("menu.join"))),
          quiet(t("join.hostCodeHost")),
        ),
      );
  };
}
