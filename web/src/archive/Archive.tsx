// The Archive view: searching and browsing an index.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Api, Index } from "../api/types";
import { Button, Form, Input, Submit } from "../components/controls";
import { ErrorNote } from "../components/feedback";
import { Bar, Card, Chooser } from "../components/layout";
import { NoSource } from "../components/NoSource";
import { Pager } from "../components/tables";
import { joined } from "../languages/formats";
import { t } from "../languages/phrases";
import { amend, go, link, query } from "../state/address";
import { can, indexes, models, pick } from "../state/session";
import { Entries } from "./Entries";
import { ChosenFilters, Facets, filterName } from "./Facets";
import { FILTERS, linkToWords, loadListing, PAGE_SIZE, words } from "./search";
import { Withdrawn } from "./Withdrawn";

export function Archive() {
  const wanted = query.value.index;
  const index = pick(indexes(), wanted);
  if (!index) return <NoSource title="archive.none" view="archive" wanted={wanted} />;
  const model = models().find((each) => each.extendable && each.index === index.name);
  return (
    <>
      <Bar
        title={t("nav.archive")}
        note={joined([index.name, t("documents", { n: index.documents })])}
        source={index}
      >
        <Chooser
          label={t("nav.archive")}
          items={indexes()}
          value={index.name}
          onValue={(name) => go(link("archive", { index: name }))}
        />
        {model && can("train") && (
          <a class="secondary" href={link("add", { model: model.name })}>
            {t("add.title")}
          </a>
        )}
      </Bar>
      <Search key={index.name} index={index} />
    </>
  );
}

function Search({ index }: { index: Index }) {
  const { data, error } = loadListing(index);
  // While a search is being answered, the last one stays in place, dimmed.
  const last = useRef<Api["Listing"] | undefined>(undefined);
  last.current = data ?? (error ? undefined : last.current);
  const listing = last.current;
  // A link to the search must name its archive.
  useLayoutEffect(() => amend({ index: index.name }), [index.name, query.value.index]);
  const controls = Object.fromEntries(FILTERS.map((filter) => [filter, filterName(filter, index)]));
  return (
    <div class="browser">
      <div class="stack">
        <SearchBox />
        <ChosenFilters index={index} />
        {words() === undefined && <p class="warning">{t("description_gone")}</p>}
        {!data && <ErrorNote error={error} controls={controls} />}
        {listing && (
          <div class={data ? "results" : "results outdated"} aria-busy={!data}>
            <Card title={t("documents", { n: listing.total })}>
              <Entries entries={listing.entries} index={index} />
              {!listing.total && <p class="abstention">{t("nothing_found")}</p>}
              <Pager total={listing.total} size={PAGE_SIZE} />
            </Card>
          </div>
        )}
        {can("manage") && <Withdrawn index={index} />}
      </div>
      <Facets counts={listing?.counts} index={index} />
    </div>
  );
}

function SearchBox() {
  const sought = words() ?? "";
  const [typed, setTyped] = useState({ after: sought, text: sought });
  const text = typed.after === sought ? typed.text : sought;
  const send = () => {
    go(linkToWords(text.trim()));
    setTyped({ after: text.trim(), text: text.trim() });
  };
  return (
    <Form class="inline search" role="search" onSend={send}>
      <Input
        type="search"
        id="search"
        placeholder={t("archive.search")}
        aria-label={t("archive.search")}
        value={text}
        onValue={(value) => setTyped({ after: sought, text: value })}
      />
      <Submit>{t("search")}</Submit>
      <Button id="to-filters" onPress={() => document.getElementById("filters")?.focus()}>
        {t("filters")}
      </Button>
    </Form>
  );
}
