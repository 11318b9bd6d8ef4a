// The theme follows the system until the player chooses one.

/** @param {HTMLElement} toggle @param {import("../lib/store.js").Store} store */
export function mountTheme(toggle, store) {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const current = () => store.recall("theme") ?? (system.matches ? "dark" : "light");

  function apply() {
    document.documentElement.dataset.theme = current();
    toggle.setAttribute("aria-pressed", String(current() === "dark"));
  }

  toggle.addEventListener("click", () => {
    store.remember("theme", current() === "dark" ? "light" : "dark");
    apply();
  });
  system.addEventListener("change", apply);
  apply();
}
