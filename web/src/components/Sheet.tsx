// A document with its highlighted passages, and the way to one of them and back.

import { signal } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { t } from "../languages/phrases";
import { Button } from "./controls";
import { type Mark, type Piece, pieces } from "./marks";

const MAX_CHARACTERS = 1_000_000; // a browser stalls on many more

/** The control that led to a passage, where reaching it scrolled that control out of sight. */
const origin = signal<HTMLElement | undefined>(undefined);

export function showPassage(start: number, from?: HTMLElement) {
  const mark = document.querySelector(`.sheet mark[data-start="${start}"]`);
  const sheet = mark?.closest(".sheet");
  if (!mark || !sheet) return;
  const offset = mark.getBoundingClientRect().top - sheet.getBoundingClientRect().top;
  sheet.scrollTop += offset - sheet.clientHeight / 3;
  if (!isInSight(mark)) mark.scrollIntoView({ block: "center" });
  mark.animate({ outline: ["2px solid #14233c", "2px solid transparent"] }, 1800);
  origin.value = from && !isInSight(from) ? from : undefined;
}

function isInSight(element: Element) {
  const { top } = element.getBoundingClientRect();
  return top >= 0 && top < innerHeight - 40;
}

function BackButton({ to }: { to: HTMLElement }) {
  const place = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    place.current?.querySelector("button")?.focus({ preventScroll: true });
    return () => {
      origin.value = undefined;
    };
  }, []);
  const back = () => {
    to.scrollIntoView({ block: "center" });
    to.focus();
    origin.value = undefined;
  };
  return (
    <div ref={place} class="way-back">
      <Button kind="primary" onPress={back}>
        {t("back_to_result")}
      </Button>
    </div>
  );
}

function drawPiece({ start, text, marks }: Piece) {
  if (!marks.length) return text;
  // A passage that is evidence for two labels takes the colour of the one where it weighs more.
  const [strongest] = marks.filter((m) => m.hue).sort((a, b) => (b.weight ?? 0) - (a.weight ?? 0));
  const kinds = new Set([...marks.map((mark) => mark.kind), strongest?.hue]);
  const titles = new Set(marks.flatMap((mark) => mark.title ?? []));
  return (
    <mark class={[...kinds].join(" ")} data-start={start} title={[...titles].join(" · ")}>
      {text}
    </mark>
  );
}

type MarkedProps = { text: string; marks: Mark[] };

export function Marked({ text, marks }: MarkedProps) {
  const same = JSON.stringify(marks);
  return useMemo(() => <>{pieces(text, JSON.parse(same)).map(drawPiece)}</>, [text, same]);
}

export const Sheet = ({
  name,
  text,
  marks,
  lang,
}: MarkedProps & { name?: string; lang: string }) => (
  // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take the focus
  <article class="sheet" tabIndex={0} aria-label={name || t("document")}>
    {name && <h2>{name}</h2>}
    <div class="text" lang={lang}>
      <Marked text={text.slice(0, MAX_CHARACTERS)} marks={marks} />
    </div>
    {text.length > MAX_CHARACTERS && <p class="note">{t("shortened")}</p>}
    {origin.value && <BackButton to={origin.value} />}
  </article>
);
