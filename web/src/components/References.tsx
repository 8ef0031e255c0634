// The provisions that a text cites.

import { useRef } from "preact/hooks";
import { api, call } from "../api/client";
import type { Api, Index } from "../api/types";
import { insertedNumeral } from "../judgment/wording";
import { t } from "../languages/phrases";
import { link } from "../state/address";
import { type Loaded, load } from "../state/resources";
import { ErrorNote } from "./feedback";
import { Card, Details } from "./layout";
import type { Mark } from "./marks";
import { showPassage } from "./Sheet";

type Reference = Api["Reference"];

const SHOWN = 8;

/** `key` names the text. */
export const loadReferences = (key: unknown[], text: string, language: string) =>
  load(["references", language, ...key], () =>
    call(api.POST("/v1/extract", { body: { text, language } })),
  );

/** As lawyers cite it in each language. With none, it is the form that an archive is asked in. */
function cited({ act, section }: Reference, lang?: string) {
  if (!section) return act;
  if (lang === "hu") return `${act} ${section}. ${act === "Alaptörvény" ? "cikk" : "§"}`;
  if (lang !== "zh") return `${act} § ${section}`;
  const [article, inserted] = section.split("-");
  return `《${act}》第${article}条${inserted ? `之${insertedNumeral(inserted)}` : ""}`;
}

export const referenceMarks = ({ data }: Loaded<Api["Extraction"]>): Mark[] =>
  (data?.references ?? []).map((reference) => {
    const { start, end } = reference;
    return { start, end, kind: "reference", title: cited(reference, data?.language) };
  });

function Provision({
  name,
  mentions,
  index,
}: {
  name: string;
  mentions: Reference[];
  index?: Index;
}) {
  const visits = useRef(0);
  const [first] = mentions;
  const next = () => mentions[visits.current++ % mentions.length]?.start ?? 0;
  return (
    <li>
      <button type="button" class="link" onClick={(e) => showPassage(next(), e.currentTarget)}>
        {name}
      </button>
      {mentions.length > 1 && <span class="note">×{mentions.length}</span>}
      {mentions.every((mention) => mention.guessed) && <span class="tag">{t("guessed")}</span>}
      {index && first && (
        <a class="citing" href={link("archive", { index: index.name, provision: cited(first) })}>
          {t("citing")}
        </a>
      )}
    </li>
  );
}

type Props = { loaded: Loaded<Api["Extraction"]>; index?: Index };

export function References({ loaded: { data, error }, index }: Props) {
  const rows = [...Map.groupBy(data?.references ?? [], (each) => cited(each, data?.language))]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([name, mentions]) => <Provision key={name} {...{ name, mentions, index }} />);
  if (!rows.length && !error) return null;
  return (
    <Card title={t("references")}>
      {!data && <ErrorNote error={error} />}
      <ul class="references">{rows.slice(0, SHOWN)}</ul>
      {rows.length > SHOWN && (
        <Details title={t("more", { n: rows.length - SHOWN })}>
          <ul class="references">{rows.slice(SHOWN)}</ul>
        </Details>
      )}
    </Card>
  );
}
