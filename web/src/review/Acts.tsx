// The buttons that decide a document, and what went wrong with the last try.

import type { ComponentChildren } from "preact";
import { Button } from "../components/controls";
import { ErrorNote } from "../components/feedback";
import { t } from "../languages/phrases";
import type { Desk } from "./desk";
import { type Shortcuts, useShortcuts } from "./shortcuts";

const KEYS = { accept: "enter", yes: "y", no: "n", skip: "s", undo: "u" };
type Act = keyof typeof KEYS;

type Props = {
  desk: Desk;
  acts: Partial<Record<Act, () => void>>;
  shortcuts?: Shortcuts;
  children?: ComponentChildren;
};

export function Acts({ desk, acts, shortcuts, children }: Props) {
  const all = Object.entries({ ...acts, undo: desk.undo }) as [Act, () => void][];
  useShortcuts({
    ...shortcuts,
    ...Object.fromEntries(all.map(([name, act]) => [KEYS[name], act])),
  });
  const { refused } = desk;
  return (
    <div class="acts">
      {children}
      <ErrorNote error={desk.error} />
      {refused && desk.error && (
        <div class="actions start">
          <Button id="move-on" onPress={desk.moveOn}>
            {t("conflict.leave")}
          </Button>
          <Button id="overrule" onPress={() => desk.decide(refused, true)}>
            {t("conflict.overrule")}
          </Button>
        </div>
      )}
      <div class="actions start">
        {all.map(([name, act]) => (
          <Button
            {...{ key: name, id: name, busy: desk.busy, onPress: act }}
            kind={name === "skip" || name === "undo" ? "secondary" : "primary"}
          >
            {t(name)}
            <kbd aria-hidden>{name === "accept" ? "↵" : KEYS[name].toUpperCase()}</kbd>
          </Button>
        ))}
      </div>
    </div>
  );
}
