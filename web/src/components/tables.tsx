// Tables, and the links to their pages.

import type { ComponentChildren } from "preact";
import { number, t } from "../languages/phrases";
import { linkHere, numberIn } from "../state/address";

type TableProps = { label: string; head: ComponentChildren[]; rows: ComponentChildren[][] };

/** A table too wide for the screen scrolls sideways, also by keyboard. */
export const Scrolling = ({ label, children }: { label: string; children: ComponentChildren }) => (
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
