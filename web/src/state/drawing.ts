// Two rules for every redraw: it waits for a click to end, and it leaves the focus nearby.

import { options } from "preact";

const LONGEST_CLICK_MS = 2000; // a menu or a drag can take the release of the button away

let waiting: (() => void)[] | undefined;
let timer: number | undefined;

function release() {
  const draws = waiting ?? [];
  waiting = undefined;
  clearTimeout(timer);
  for (const draw of draws) draw();
}

/** If the focused element is removed, the nearest one around it gets the focus. */
function keepingFocus(draw: () => void) {
  const around: HTMLElement[] = [];
  for (let at = document.activeElement; at instanceof HTMLElement; at = at.parentElement)
    around.push(at);
  draw();
  if (around[0]?.isConnected || document.activeElement !== document.body) return;
  const nearest = around.find((element) => element.isConnected);
  if (nearest && nearest.tabIndex < 0) nearest.tabIndex = -1;
  nearest?.focus({ preventScroll: true });
}

export function setDrawingRules() {
  options.debounceRendering = (draw) => {
    if (waiting) waiting.push(() => keepingFocus(draw));
    else queueMicrotask(() => keepingFocus(draw));
  };
  addEventListener("mousedown", ({ button, target }) => {
    if (button !== 0 || target instanceof HTMLSelectElement) return;
    waiting ??= [];
    clearTimeout(timer);
    timer = setTimeout(release, LONGEST_CLICK_MS);
  });
  // The timeout lets the click that follows the release reach its element first.
  for (const name of ["mouseup", "dragend"]) addEventListener(name, () => setTimeout(release));
  addEventListener("keydown", release, true);
}
