// The passages and the law that support a label. Every highlighted passage is listed.

import type { Api } from "../api/types";
import { t } from "../languages/phrases";
import { Details } from "./layout";
import { showPassage } from "./Sheet";

type Props = { evidence?: Api["Passage"][] | null; shown: number; lang: string };

export function Evidence({ evidence, shown, lang }: Props) {
  const jump = (kind: string, { start }: Api["Passage"], text?: string | null) => (
    <button
      type="button"
      class={kind}
      lang={lang}
      onClick={(event) => showPassage(start, event.currentTarget)}
    >
      <span>{text}</span>
    </button>
  );
  const law = evidence?.filter((passage) => passage.reference) ?? [];
  const quotes = (evidence ?? [])
    .filter((passage) => !passage.reference)
    .map((passage) => jump("quote", passage, passage.text));
  return (
    <>
      {quotes.slice(0, shown)}
      {quotes.length > shown && (
        <Details title={t("more_passages", { n: quotes.length - shown })}>
          <div class="finding">{quotes.slice(shown)}</div>
        </Details>
      )}
      {law.length > 0 && (
        <p class="law">
          <span class="note">{t("supporting_law")}</span>
          {law.map((passage) => jump("link", passage, passage.reference))}
        </p>
      )}
    </>
  );
}
