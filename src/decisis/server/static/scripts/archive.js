// The Archive view: browsing an index by subject or cited provision, and searching it.

import { button, empty, fill, h, select } from "./dom.js";
import { listing } from "./related.js";
import { apiPath, request, withFeedback, pickByName, session } from "./api.js";
import { fictionalNotice } from "./highlighting.js";
import { number, t } from "./i18n.js";

const PAGE = 20;
let typed = ""; // kept while a filter is chosen, since the counts are those of its results
addEventListener("hashchange", () => location.hash.startsWith("#archive") || (typed = ""));

export async function archive(view, query) {
  const index = pickByName(session.indexes, query.get("index"));
  if (!index) return fill(view, empty(t("archive.none"), h("p", t("archive.how")),
    h("pre", "decisis index archive/ -o archive.index\ndecisis serve MODEL --index archive.index")));
  const filters = Object.fromEntries(["label", "area", "provision"].filter((n) => query.has(n)).map((n) => [n, query.get(n)]));
  const to = (change) => `#archive?${new URLSearchParams(Object.entries({ index: index.name, ...filters, ...change }).filter(([, v]) => v))}`;
  const results = h(".card.results"), facets = h("nav.facets");

  // The search text stays out of the URL, and so out of the browser's history.
  const words = h("input", { type: "search", value: typed, placeholder: t("archive.search"), "aria-label": t("archive.search") });
  const load = async (offset) => {
    const page = await request(apiPath("indexes", index.name, "search"), { query: words.value, offset, limit: PAGE, ...filters });
    const { total, counts } = page;
    typed = words.value;
    fill(facets,
      facet("label", t(index.task === "judgment" ? "charge" : "subjects"), counts.label),
      facet("area", t("areas"), counts.area));
    const pageButton = (label, target) =>
      button("secondary", t(label), withFeedback(() => load(target)), { disabled: target < 0 || target >= total });
    fill(results,
      h("h2", t("documents", { n: total })),
      listing(page.entries, index),
      total > PAGE && h(".actions",
        h("span.note", `${number(offset + 1)}–${number(offset + page.entries.length)}`),
        pageButton("previous", offset - PAGE), pageButton("next", offset + PAGE)));
  };
  const facet = (name, title, counts) => Object.keys(counts).length > 0 && [
    h("h2", title),
    Object.entries(counts).map(([value, count]) => h("a",
      { href: to({ [name]: filters[name] === value ? null : value }), "aria-current": filters[name] === value && "true" },
      h("span", value), h("span.count", number(count)))),
  ];

  await load(0);
  fill(view,
    h(".bar",
      h(".titles", h("h1", filters.label ?? t("nav.archive")), h("p.note", `${index.name} · ${t("documents", { n: index.documents })}`)),
      fictionalNotice(index),
      session.indexes.length > 1 && select(session.indexes.map((i) => [i.name, i.name]), index.name,
        (name) => (location.hash = `#archive?${new URLSearchParams({ index: name })}`), { "aria-label": t("nav.archive") })),
    h(".browser",
      facets,
      h(".stack",
        h("form.inline", { onsubmit: (event) => (event.preventDefault(), withFeedback(load)(0)) }, words, h("button.primary", t("search"))),
        Object.keys(filters).length > 0 && h(".chips",
          Object.entries(filters).map(([name, value]) => h("a.chip", { href: to({ [name]: null }) }, `${value} ×`))),
        results)));
}
