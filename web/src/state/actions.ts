// What the user sets off: one thing at a time, with its failure kept for the view to show.

import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { asFailure, type Failure } from "../api/client";

/** `isShown` tells a task whether the user is still where they started it. */
export type Task = (isShown: () => boolean) => Promise<unknown>;
export type Actions = { busy: boolean; error?: Failure; run: (task: Task) => Promise<void> };

export function useActions(): Actions {
  const state = useSignal<{ busy: boolean; error?: Failure }>({ busy: false });
  const shown = useRef(true);
  useLayoutEffect(
    () => () => {
      shown.current = false;
    },
    [],
  );

  async function run(task: Task) {
    if (state.peek().busy) return;
    state.value = { busy: true };
    let error: Failure | undefined;
    try {
      await task(() => shown.current);
    } catch (thrown) {
      error = asFailure(thrown);
    } finally {
      state.value = { busy: false, error };
    }
  }
  return { ...state.value, run };
}
