// The Subjects view: what a model can say, how often it has, and how well.

import { api, call } from "../api/client";
import { save } from "../api/downloads";
import type { Api, Model } from "../api/types";
import { ActionButton, Input } from "../components/controls";
import { Await, ErrorNote } from "../components/feedback";
import { Bar, Chooser } from "../components/layout";
import { NoSource } from "../components/NoSource";
import { type Column, SortedTable } from "../components/SortedTable";
import { hasWords, joined } from "../languages/formats";
import { number, t } from "../languages/phrases";
import { useActions } from "../state/actions";
import { amend, go, link, query } from "../state/address";
import { pick } from "../state/session";
import { isEditable, type Listed, loadSubjects, subjectModels } from "./listing";
import { PendingEdits } from "./PendingEdits";
import { inWords, QualityNote, Rating } from "./Quality";

const MOST_TERMS = 6;

export function Subjects() {
  const wanted = query.value.model;
  const model = pick(subjectModels(), wanted);
  if (!model) return <NoSource title="subjects.none" view="subjects" wanted={wanted} />;
  const loaded = loadSubjects(model);
  const count = loaded.data && t("subjects.count", { n: loaded.data.subjects.length });
  return (
    <>
      <Bar title={t("subjects")} note={joined([model.name, count])} source={model}>
        <Chooser
          label={t("model")}
          items={subjectModels()}
          value={model.name}
          onValue={(name) => go(link("subjects", { model: name }))}
        />
        {isEditable(model) && (
          <a class="primary" id="add-subject" href={link("subject", { model: model.name })}>
            {t("add_label")}
          </a>
        )}
      </Bar>
      <Await loaded={loaded}>{(list) => <List key={model.name} model={model} list={list} />}</Await>
    </>
  );
}

function List({ model, list }: { model: Model; list: Api["SubjectList"] }) {
  const typed = query.value.find ?? "";
  const found = list.subjects.filter((each) =>
    hasWords([each.name, ...terms(each)].join(" "), typed),
  );
  return (
    <div class="card">
      {isEditable(model) && <PendingEdits model={model} pending={list.pending} />}
      <QualityNote quality={list.quality} of="model" />
      <Input
        type="search"
        id="find"
        placeholder={t("subjects.find")}
        aria-label={t("subjects.find")}
        value={typed}
        onValue={(find) => amend({ model: model.name, find, page: null })}
      />
      <SortedTable label={t("subjects")} rows={found} columns={columnsFor(model, list.subjects)} />
      {isEditable(model) && <Downloads model={model} />}
    </div>
  );
}

const terms = ({ synonyms, phrases, provisions }: Listed) => [
  ...synonyms,
  ...phrases,
  ...provisions,
];

function columnsFor(model: Model, all: Listed[]): Column<Listed>[] {
  const names = new Map(all.map(({ id, name }) => [id, name]));
  const broader = (row: Listed) => row.broader.map((id) => names.get(id)).join("; ");
  const takesIn = (row: Listed) => [...new Set(terms(row))];
  const columns: (Column<Listed> | false)[] = [
    {
      id: "name",
      name: t("filter.label"),
      value: (row) => row.name,
      cell: ({ id, name, broader }) => (
        <a
          class={broader.length ? "narrower" : ""}
          href={link("subject", { model: model.name, id })}
        >
          {name}
        </a>
      ),
    },
    all.some(broader) && { id: "broader", name: t("subject.broader"), value: broader },
    all.some((row) => takesIn(row).length) && {
      id: "terms",
      name: t("subject.takes_in"),
      value: (row) =>
        takesIn(row).slice(0, MOST_TERMS).join("; ") + (takesIn(row)[MOST_TERMS] ? "; …" : ""),
    },
    !!model.index && {
      id: "documents",
      name: t("in_audit"),
      value: (row) => row.documents,
      cell: ({ documents, label }) =>
        documents ? (
          <a href={link("archive", { index: model.index, label })}>{number(documents)}</a>
        ) : (
          "0"
        ),
    },
    {
      id: "quality",
      name: t("quality"),
      value: ({ quality: q }) => q && (q.found * q.right) / (q.found + q.right || 1),
      cell: ({ quality }) => (
        <>
          <Rating quality={quality} />
          {quality && <span class="note">{inWords(quality, "subject")}</span>}
        </>
      ),
    },
  ];
  return columns.filter((column) => !!column);
}

function Downloads({ model: { name } }: { model: Model }) {
  const actions = useActions();
  const button = (suffix: "xlsx" | "csv" | "ttl") => {
    const request = { params: { path: { name, suffix } }, parseAs: "blob" } as const;
    const task = async () =>
      save(
        await call(api.GET("/v1/review/{name}/subjects/vocabulary.{suffix}", request)),
        `${name}.${suffix}`,
      );
    return (
      <ActionButton id={`save-${suffix}`} actions={actions} task={task}>
        {t(`download.${suffix}`)}
      </ActionButton>
    );
  };
  return (
    <>
      <div class="actions">{(["xlsx", "csv", "ttl"] as const).map(button)}</div>
      <ErrorNote error={actions.error} />
    </>
  );
}
