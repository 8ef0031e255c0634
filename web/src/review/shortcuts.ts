// Keys that act on the document under review, wherever they have no other meaning.

import { useLayoutEffect } from "preact/hooks";
import { isComposing } from "../components/controls";

/** By the key's lower-case name. */
export type Shortcuts = Record<string, (() => void) | undefined>;

function nameOf(event: KeyboardEvent) {
  const target = event.target as Element;
  if (isComposing(event) || event.altKey || event.defaultPrevented) return;
  if (event.ctrlKey || event.metaKey) return event.key === "Enter" ? "enter" : undefined;
  if (target.matches("input:not([type=checkbox]), textarea, select")) return;
  if (event.key === "Enter" && target.matches("a, button, input, summary")) return;
  // On French and Hungarian keyboards the digit row gives other characters.
  return event.code.match(/^Digit([1-9])$/)?.[1] ?? event.key.toLowerCase();
}

export function useShortcuts(shortcuts: Shortcuts) {
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const action = shortcuts[nameOf(event) ?? ""];
      if (!action) return;
      event.preventDefault();
      if (!event.repeat) action();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
}
