// On a narrow screen, the header's links fold away behind one button.

/** @param {HTMLElement} toggle */
export function mountMenu(toggle) {
  const isOpen = () => toggle.getAttribute("aria-expanded") === "true";
  const show = (/** @type {boolean} */ open) => toggle.setAttribute("aria-expanded", String(open));

  /** @param {Event} event */
  function follow({ target }) {
    const within = (/** @type {string} */ part) =>
      target instanceof Element && target.closest(part);
    if (within("#menu")) return show(!isOpen());
    // A dialog gives the focus back to whatever had it, which must not be folded away by then.
    if (isOpen() && within("nav")) toggle.focus();
    show(false);
  }

  addEventListener("click", follow, { capture: true });
  addEventListener("focusin", ({ target }) => {
    if (target instanceof Element && !target.closest("header")) show(false);
  });
  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !isOpen()) return;
    show(false);
    toggle.focus();
  });
}
