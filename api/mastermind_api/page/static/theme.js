// The theme follows the system until the player chooses one.

import { byId } from "./dom.js";
import { recall, remember } from "./store.js";

const system = matchMedia("(prefers-color-scheme: dark)");
const isDark = () => (recall("theme") ? recall("theme") === "dark" : system.matches);

function apply() {
  document.documentElement.dataset.theme = isDark() ? "dark" : "light";
  byId("theme").ariaPressed = String(isDark());
}

byId("theme").addEventListener("click", () => {
  remember("theme", isDark() ? "light" : "dark");
  apply();
});
system.addEventListener("change", apply);
apply();
