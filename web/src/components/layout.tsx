// The parts that every view is built from.

import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { chance } from "../languages/formats";
import { number, t } from "../languages/phrases";
import { linkHere, numberIn } from "../state/address";
import { Select } from "./controls";

type Content = { children?: ComponentChildren };

export function useTitle(title: string) {
  useEffect(() => {
    document.title = `${title} · Decisis`;
  }, [title]);
}

type BarProps = Content & {
  title: string;
  note?: ComponentChildren;
  source?: { notice?: string | null };
};

export function Bar({ title, note, source, children }: BarProps) {
  useTitle(title);
  return (
    <div class="bar">
      <div class="titles">
        <h1>{title}</h1>
        {note && <p class="note">{note}</p>}
      </div>
      <Fictional source={source} />
      {children}
    </div>
  );
}

export function Empty({ title, children }: Content & { title: string }) {
  useTitle(title);
  return (
    <div class="empty">
      <h1>{title}</h1>
      {children}
    </div>
  );
}

export const Fictional = ({ source }: Pick<BarProps, "source">) =>
  source?.notice ? <p class="fictional">{t("fictional")}</p> : null;

export const Card = ({ title, kind, children }: Content & { title: string; kind?: string }) => (
  <section class={`card ${kind ?? ""}`}>
    <h2>{title}</h2>
    {children}
  </section>
);

export const Details = ({ title, children }: Content & { title: string }) => (
  <details>
    <summary>{title}</summary>
    {children}
  </details>
);

export const Figure = ({ name, id, children }: Content & { name: string; id?: string }) => (
  <div class="figure">
    <span>{name}</span>
    <strong id={id}>{children}</strong>
  </div>
);

export const Meter = ({ share }: { share: number }) => (
  <span class="meter" style={{ "--share": share }} />
);

export const Score = ({ score }: { score: number }) => (
  <>
    <Meter share={score} />
    <span class="score">{chance(score)}</span>
  </>
);

export const RunnersUp = ({ others }: { others?: { label: string; score: number }[] }) =>
  others?.length ? (
    <p class="note">
      {t("less_likely")} {others.map(({ label, score }) => `${label} ${chance(score)}`).join(" · ")}
    </p>
  ) : null;

type TableProps = { label: string; head: ComponentChildren[]; rows: ComponentChildren[][] };

/** A table too wide for the screen scrolls sideways, also by keyboard. */
export const Scrolling = ({ label, children }: Content & { label: string }) => (
  // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take the focus
  <section class="scroll" aria-label={label} tabIndex={0}>
    {children}
  </section>
);

export const Table = ({ label, head, rows }: TableProps) => (
  <Scrolling label={label}>
    <table>
      <thead>
        <tr>{head.map((name) => (name ? <th>{name}</th> : <td />))}</tr>
      </thead>
      <tbody>
        {rows.map((cells) => (
          <tr>
            {cells.map((cell) => (
              <td>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  </Scrolling>
);

export function Pager({ total, size }: { total: number; size: number }) {
  const [page, last] = [numberIn("page"), Math.max(0, Math.ceil(total / size) - 1)];
  if (!page && !last) return null;
  const to = (target: number, name: string) => (
    <a class="secondary" href={linkHere({ page: target || null })}>
      {name}
    </a>
  );
  return (
    <div class="actions pager">
      {page <= last && (
        <span class="note">
          {number(page * size + 1)}–{number(Math.min(total, (page + 1) * size))} / {number(total)}
        </span>
      )}
      {page > 0 && to(Math.min(last, page - 1), t("previous"))}
      {page < last && to(page + 1, t("next"))}
    </div>
  );
}

type ChooserProps = {
  label: string;
  items: { name: string }[];
  value: string;
  onValue: (name: string) => void;
};

/** For a model or an archive, where there are several. */
export const Chooser = ({ label, items, ...rest }: ChooserProps) =>
  items.length > 1 ? (
    <Select id="source" aria-label={label} choices={items.map((item) => item.name)} {...rest} />
  ) : null;
