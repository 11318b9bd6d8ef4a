// Dragging a peg, by mouse, pen or finger. The browser's own drag and drop does not work by touch.

const LEAST_PIXELS = 8; // A shorter move is a tap.

/**
 * For a peg's `onpointerdown`.
 * @param {(place: number | null) => void} drop Gets the place that it lands on, if any.
 */
export const dragging = (drop) => (/** @type {PointerEvent} */ start) => {
  const peg = start.currentTarget;
  if (start.button !== 0 || !(peg instanceof HTMLElement) || !peg.dataset.color) return;
  const ghost = /** @type {HTMLElement} */ (peg.cloneNode(true));
  const over = new AbortController();
  ghost.classList.add("dragged");
  ghost.setAttribute("aria-hidden", "true");
  ghost.removeAttribute("data-place");

  /** @param {"pointermove" | "pointerup" | "pointercancel"} name @param {(event: PointerEvent) => void} handle */
  const on = (name, handle) =>
    addEventListener(name, (event) => event.pointerId === start.pointerId && handle(event), {
      signal: over.signal,
    });

  on("pointermove", ({ x, y }) => {
    if (!ghost.isConnected && Math.hypot(x - start.x, y - start.y) < LEAST_PIXELS) return;
    if (!ghost.isConnected) (peg.closest("dialog") ?? document.body).append(ghost);
    Object.assign(ghost.style, { left: `${x}px`, top: `${y}px` });
  });
  on("pointerup", ({ x, y }) => {
    const [wasDragged, under] = [ghost.isConnected, document.elementFromPoint(x, y)];
    over.abort();
    if (!wasDragged) return;
    ignoreTheClick();
    const place = under?.closest("[data-place]")?.getAttribute("data-place");
    // A finger that slips within the peg still meant to tap it.
    if (under === peg) setTimeout(() => peg.click());
    else drop(place ? Number(place) : null);
  });
  on("pointercancel", () => over.abort());
  over.signal.addEventListener("abort", () => ghost.remove());
};

/** A browser may follow the end of a drag with a click. */
function ignoreTheClick() {
  const ignore = (/** @type {Event} */ click) => click.stopPropagation();
  addEventListener("click", ignore, { capture: true });
  setTimeout(() => removeEventListener("click", ignore, { capture: true }));
}
