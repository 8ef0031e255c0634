// The search that the address describes.

import { api, call, named } from "../api/client";
import type { Index } from "../api/types";
import { linkHere, numberIn, query } from "../state/address";
import { load } from "../state/resources";
import { randomId, storedByKey } from "../state/stored";

export const PAGE_SIZE = 20;
export const FILTERS = ["label", "area", "provision", "court", "since", "until"] as const;
export type Filter = (typeof FILTERS)[number];

/** Longer words may be a client's facts, which must stay out of the browser's history. */
const MOST_BYTES_IN_ADDRESS = 200;
const descriptions = storedByKey<string>("descriptions");

/** Undefined for a description that was typed in another tab. */
export function words() {
  const { q, described } = query.value;
  return described ? descriptions.get(described) : (q ?? "");
}

export function linkToWords(typed: string) {
  const isLong = new TextEncoder().encode(typed).length > MOST_BYTES_IN_ADDRESS;
  const described = isLong ? randomId(4) : null;
  if (described) descriptions.set(described, typed);
  return linkHere({ q: isLong ? null : typed, described, page: null });
}

export const linkToFilters = (change: Partial<Record<Filter, string | null>>) =>
  linkHere({ ...change, page: null });

export function loadListing({ name }: Index) {
  const filters = Object.fromEntries(FILTERS.map((filter) => [filter, query.value[filter]]));
  const offset = numberIn("page") * PAGE_SIZE;
  const body = { query: words() ?? "", offset, limit: PAGE_SIZE, ...filters };
  return load(["search", name, body], () =>
    call(api.POST("/v1/indexes/{name}/search", { params: named(name), body })),
  );
}
