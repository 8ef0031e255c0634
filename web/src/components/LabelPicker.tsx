// Choosing a label from the keyboard: typing narrows the list, the arrows choose, Enter adds.

import { useRef, useState } from "preact/hooks";
import { hasWords, plain } from "../languages/formats";
import { t } from "../languages/phrases";
import { isComposing } from "./controls";

const MOST_MATCHES = 7;
const STEPS: Record<string, number | undefined> = { ArrowDown: 1, ArrowUp: -1 };

type Props = {
  id: string;
  prompt: string;
  labels: string[];
  typed: string;
  allowsNew?: boolean;
  onType: (typed: string) => void;
  onPick: (label: string) => void;
};

function matchesOf({ labels, typed, allowsNew }: Props) {
  const text = typed.trim();
  const found = text ? labels.filter((label) => hasWords(label, text)) : [];
  const known = found.sort((a, b) => a.length - b.length).slice(0, MOST_MATCHES);
  const isNew = allowsNew && text && !found.some((label) => plain(label) === plain(text));
  return { known, all: isNew ? [...known, text] : known };
}

export function LabelPicker(props: Props) {
  const { id, prompt, typed, onType, onPick } = props;
  const { known, all } = matchesOf(props);
  const input = useRef<HTMLInputElement>(null);
  const [moved, setMoved] = useState<number>();
  // A new label is never preselected, so that a typo does not create one.
  const chosen = moved ?? (known.length ? 0 : -1);

  const type = (text: string) => {
    setMoved(undefined);
    onType(text);
  };
  const pick = (label?: string) => {
    if (!label) return;
    type("");
    onPick(label);
    input.current?.focus({ preventScroll: true });
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const step = STEPS[event.key];
    if (isComposing(event) || event.ctrlKey || event.metaKey) return;
    if (step) setMoved(Math.max(0, Math.min(all.length - 1, chosen + step)));
    else if (event.key === "Enter") pick(all[chosen]);
    else if (event.key === "Escape") type("");
    else return;
    event.preventDefault();
  };
  return (
    <div class="adding">
      <input
        ref={input}
        type="text"
        role="combobox"
        {...{ id, value: typed, placeholder: prompt, maxLength: 300, onKeyDown }}
        autocomplete="off"
        aria-label={prompt}
        aria-expanded={all.length > 0}
        aria-controls={`${id}-matches`}
        aria-activedescendant={all[chosen] && `${id}-${chosen}`}
        onInput={(event) => type(event.currentTarget.value)}
      />
      <div
        id={`${id}-matches`}
        class="matches"
        role="listbox"
        aria-label={prompt}
        hidden={!all.length}
      >
        {all.map((label, place) => (
          <button
            type="button"
            role="option"
            key={label}
            id={`${id}-${place}`}
            class="match"
            aria-selected={place === chosen}
            onClick={() => pick(label)}
          >
            {place < known.length ? label : t("new_label", { label })}
          </button>
        ))}
      </div>
    </div>
  );
}
