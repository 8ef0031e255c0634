// The filters of a search, with how many of the found decisions each would leave.

import type { Api, Index } from "../api/types";
import { Field, FinishedInput } from "../components/controls";
import { Details } from "../components/layout";
import { number, t } from "../languages/phrases";
import { go, query } from "../state/address";
import { FILTERS, type Filter, linkToFilters } from "./search";

const SHOWN = 8;
const KINDS = ["label", "area", "act", "provision", "court", "year"] as const;
type Kind = (typeof KINDS)[number];

export const filterName = (filter: Kind | Filter, index: Index) =>
  t(filter === "label" && index.task === "judgment" ? "charge" : `filter.${filter}`);

const filtersOf = (kind: Kind): Filter[] =>
  kind === "year" ? ["since", "until"] : [kind === "act" ? "provision" : kind];

function Facet({ kind, value, count }: { kind: Kind; value: string; count: number }) {
  const filters = filtersOf(kind);
  const isOn = filters.every((filter) => query.value[filter] === value);
  const change = Object.fromEntries(filters.map((filter) => [filter, isOn ? null : value]));
  return (
    <a href={linkToFilters(change)} aria-current={isOn || undefined}>
      <span>{value}</span>
      <span class="count">{number(count)}</span>
    </a>
  );
}

function Group({
  kind,
  counts,
  index,
}: {
  kind: Kind;
  counts?: Record<string, number>;
  index: Index;
}) {
  const facets = Object.entries(counts ?? {})
    .sort((a, b) => (kind === "year" ? Number(b[0]) - Number(a[0]) : b[1] - a[1]))
    .map(([value, count]) => <Facet key={value} {...{ kind, value, count }} />);
  if (!facets.length) return null;
  return (
    <div class={`facet-${kind}`}>
      <h2>{filterName(kind, index)}</h2>
      {facets.slice(0, SHOWN)}
      {facets.length > SHOWN && (
        <Details title={t("more", { n: facets.length - SHOWN })}>{facets.slice(SHOWN)}</Details>
      )}
    </div>
  );
}

export function Facets({
  counts = {},
  index,
}: {
  counts?: Api["Listing"]["counts"];
  index: Index;
}) {
  const input = (filter: Filter, placeholder?: string) => (
    <Field label={filterName(filter, index)}>
      <FinishedInput
        {...{ id: `filter-${filter}`, placeholder, maxLength: 300 }}
        value={query.value[filter] ?? ""}
        onValue={(value) => go(linkToFilters({ [filter]: value }))}
      />
    </Field>
  );
  return (
    <nav class="facets" id="filters" tabIndex={-1} aria-label={t("filters")}>
      <div class="typed">
        {input("provision")}
        {input("since", t("date.form"))}
        {input("until", t("date.form"))}
      </div>
      {KINDS.map((kind) => (
        <Group key={kind} kind={kind} counts={counts[kind]} index={index} />
      ))}
    </nav>
  );
}

export const ChosenFilters = ({ index }: { index: Index }) => (
  <div class="chips">
    {FILTERS.filter((filter) => query.value[filter]).map((filter) => (
      <a
        key={filter}
        class="chip"
        href={linkToFilters({ [filter]: null })}
        title={t("filter.remove")}
      >
        {filterName(filter, index)}: {query.value[filter]} ×
      </a>
    ))}
  </div>
);
