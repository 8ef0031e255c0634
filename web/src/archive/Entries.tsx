// A list of decisions, each with its labels and the passage that matched.

import type { Api, Index } from "../api/types";
import { Marked } from "../components/Sheet";
import { sentence } from "../judgment/wording";
import { joined } from "../languages/formats";
import { t } from "../languages/phrases";
import { link } from "../state/address";

type Entry = Api["Hit"];

export function Tags({ entry: { labels, predicted, reviewed, term } }: { entry: Entry }) {
  const kind = predicted ? "tag predicted" : "tag";
  return (
    <>
      {labels.map((label) => (
        <span class={kind} title={predicted ? t("source.model") : undefined}>
          {label}
        </span>
      ))}
      {reviewed && <span class="tag reviewed">✓ {t("reviewed")}</span>}
      {term && (
        <span class="tag term">
          {term.death ? t("death") : term.life ? t("life") : sentence(term.months)}
        </span>
      )}
    </>
  );
}

export const particulars = ({ id, metadata, citation, court, date }: Entry) =>
  joined([metadata?.title, citation !== id && citation, court, date]);

function Snippet({ entry: { passage, opening } }: { entry: Entry }) {
  if (!passage) return <>{opening}</>;
  const marks = passage.marks.map(([start = 0, end = 0]) => {
    return { start: start - passage.start, end: end - passage.start, kind: "matched" as const };
  });
  return <Marked text={passage.text} marks={marks} />;
}

function entryLink({ id, passage }: Entry, index: Index) {
  const [from, to] = passage?.marks[0] ?? [passage?.start, passage?.end];
  return link("decision", { index: index.name, id, from, to });
}

export const Entries = ({ entries, index }: { entries: Entry[]; index: Index }) => (
  <ul class="listing">
    {entries.map((entry) => (
      <li key={entry.id}>
        <a class="entry" href={entryLink(entry, index)}>
          <span class="entry-head">
            <strong>{entry.id}</strong>
            <Tags entry={entry} />
          </span>
          {particulars(entry) && <span class="note">{particulars(entry)}</span>}
          <span class={entry.passage ? "snippet passage" : "snippet"} lang={index.language}>
            <Snippet entry={entry} />
          </span>
        </a>
      </li>
    ))}
  </ul>
);
