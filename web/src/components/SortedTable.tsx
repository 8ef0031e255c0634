// A table whose order and page are in the address.

import type { ComponentChildren } from "preact";
import { language } from "../languages/phrases";
import { amend, numberIn, query } from "../state/address";
import { Pager, Scrolling } from "./tables";

const PAGE_SIZE = 100;

/** `value` is what the column is sorted by. It is also shown, unless there is a `cell`. */
export type Column<Row> = {
  id: string;
  name: string;
  value: (row: Row) => string | number | null | undefined;
  cell?: (row: Row) => ComponentChildren;
};

/** Rows without a value come last, in both directions. */
export function inOrder<Row>(rows: Row[], columns: Column<Row>[]): Row[] {
  const { sort, order } = query.value;
  const column = columns.find(({ id }) => id === sort);
  if (!column) return rows;
  const { compare } = new Intl.Collator(language.value, { numeric: true });
  return rows.toSorted((first, second) => {
    const [a, b] = [column.value(first) ?? "", column.value(second) ?? ""];
    if (a === "" || b === "") return Number(a === "") - Number(b === "");
    const ascending = typeof a === "number" ? a - Number(b) : compare(a, String(b));
    return order === "descending" ? -ascending : ascending;
  });
}

function Heading({ id, name }: { id: string; name: string }) {
  const { sort, order } = query.value;
  const now = sort !== id ? undefined : order === "descending" ? order : "ascending";
  const next = now === "ascending" ? "descending" : null;
  return (
    <th aria-sort={now}>
      <button type="button" onClick={() => amend({ sort: id, order: next, page: null })}>
        {name}
      </button>
    </th>
  );
}

type Props<Row> = { label: string; rows: Row[]; columns: Column<Row>[] };

export function SortedTable<Row>({ label, rows, columns }: Props<Row>) {
  const first = numberIn("page") * PAGE_SIZE;
  return (
    <>
      <Scrolling label={label}>
        <table class="sorted">
          <thead>
            <tr>
              {columns.map(({ id, name }) => (
                <Heading key={id} id={id} name={name} />
              ))}
            </tr>
          </thead>
          <tbody>
            {inOrder(rows, columns)
              .slice(first, first + PAGE_SIZE)
              .map((row) => (
                <tr>
                  {columns.map(({ value, cell = value }) => (
                    <td>{cell(row)}</td>
                  ))}
                </tr>
              ))}
          </tbody>
        </table>
      </Scrolling>
      <Pager total={rows.length} size={PAGE_SIZE} />
    </>
  );
}
