// The answers for several documents, as a table that can be sorted and downloaded.

import { saveTable } from "../api/downloads";
import type { Model } from "../api/types";
import { ActionButton } from "../components/controls";
import { ErrorNote, explain, Working } from "../components/feedback";
import { Bar } from "../components/layout";
import { type Column, inOrder, SortedTable } from "../components/SortedTable";
import * as wording from "../judgment/wording";
import { chance, joined } from "../languages/formats";
import { t } from "../languages/phrases";
import { useActions } from "../state/actions";
import { lastOfWork, link } from "../state/address";
import { whyNoLabel } from "./SubjectAnswer";
import { unanswered, useAnswering } from "./summaries";
import { type Item, type Summary, textOf, type Work } from "./works";

type Row = Item & { number: number; answer?: Summary; isGone: boolean };
/** A download has the `saved` value, where that differs from the one that is sorted by. */
type BatchColumn = Column<Row> & { saved?: Column<Row>["value"] };

/** To the table, or to one of its documents. */
export const batchLink = (model: Model, work: Work, doc?: number) =>
  lastOfWork(work.id, doc) ?? link("analyse", { model: model.name, work: work.id, doc });

function remark({ error, answer, isGone }: Row, model: Model) {
  if (error) return explain(error);
  if (!answer) return isGone ? t("text_gone") : "";
  if (answer.reason_code) return t(`reason.${answer.reason_code}`);
  if ((answer.defendants?.length ?? 0) > 1) return t("batch.defendants");
  if ((answer.term?.months ?? Infinity) < (answer.tier?.least_months ?? 0)) return t("batch.below");
  if (answer.labels.length || model.task !== "subjects") return "";
  return whyNoLabel(!!answer.refused, answer.language);
}

function sentenceColumns(): BatchColumn[] {
  const estimate = ({ answer }: Row) => answer?.term && wording.estimate(answer.term);
  return [
    {
      id: "articles",
      name: t("articles"),
      value: ({ answer }) =>
        answer &&
        wording
          .articlesOf(answer)
          .map((a) => a.label)
          .join("; "),
    },
    {
      id: "tier",
      name: t("tier"),
      value: ({ answer }) => answer?.tier && wording.penalties(answer.tier),
    },
    {
      id: "estimate",
      name: t("estimate"),
      value: ({ answer }) => answer?.term && (answer.term.months ?? Number.MAX_SAFE_INTEGER),
      cell: estimate,
      saved: estimate,
    },
    { id: "months", name: t("guideline.months"), value: ({ answer }) => answer?.term?.months },
    {
      id: "probation",
      name: t("probation"),
      value: ({ answer }) => answer?.probation && wording.probationChance(answer.probation),
    },
  ];
}

const columnsFor = (model: Model, work: Work): BatchColumn[] => [
  {
    id: "document",
    name: t("document"),
    value: (row) => row.name,
    cell: (row) =>
      row.error ? (
        <span class="failed">{row.name}</span>
      ) : (
        <a href={batchLink(model, work, row.number)}>{row.name}</a>
      ),
  },
  {
    id: "labels",
    name: t(model.task === "subjects" ? "subjects" : "charge"),
    value: ({ answer }) => answer?.labels.map(({ label }) => label).join("; "),
  },
  {
    id: "score",
    name: t("batch.score"),
    value: ({ answer }) => answer?.labels[0]?.score,
    cell: ({ answer }) => answer?.labels[0] && chance(answer.labels[0].score),
  },
  ...(model.task === "subjects" ? [] : sentenceColumns()),
  {
    id: "remark",
    name: t("batch.remark"),
    value: (row) => remark(row, model),
    cell: (row) => <span class={row.error ? "failed" : "note"}>{remark(row, model)}</span>,
  },
];

export function Batch({ model, work }: { model: Model; work: Work }) {
  const [error, actions] = [useAnswering(work.id, model), useActions()];
  const rows = work.items.map((item, number) => {
    const answer = work.summaries[model.version]?.[number];
    return { ...item, number, answer, isGone: textOf(work, number) == null };
  });
  const [waiting, total] = [unanswered(work, model.version).length, rows.length];
  const failed = rows.filter((row) => row.error).length;
  const columns = columnsFor(model, work);
  const record = (row: Row) =>
    Object.fromEntries(columns.map(({ name, value, saved = value }) => [name, saved(row) ?? null]));
  const download = (suffix: "xlsx" | "csv") => (
    <ActionButton
      id={`save-${suffix}`}
      actions={actions}
      busy={waiting > 0}
      task={() =>
        saveTable(inOrder(rows, columns).map(record), model.name.replace(":", "-"), suffix)
      }
    >
      {t(`download.${suffix}`)}
    </ActionButton>
  );
  return (
    <>
      <Bar
        title={t("documents", { n: total })}
        note={joined([model.name, failed && t("batch.failed", { n: failed })])}
        source={model}
      >
        {download("xlsx")}
        {download("csv")}
        <a class="primary" href={link("analyse", { model: model.name })}>
          {t("another")}
        </a>
      </Bar>
      <div class="card batch">
        <ErrorNote error={error ?? actions.error} />
        <SortedTable label={t("batch")} rows={rows} columns={columns} />
        {model.task !== "subjects" && <p class="note caution">{t("caution")}</p>}
      </div>
      {waiting > 0 && !error && (
        <div class="notices">
          <Working name={t("stage.answering")} done={total - waiting} total={total} />
        </div>
      )}
    </>
  );
}
