// The parts that every view is built from.

import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { t } from "../languages/phrases";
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
