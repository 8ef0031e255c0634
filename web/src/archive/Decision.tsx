// One decision of an archive, with the law that it cites and the decisions like it.

import { useEffect, useState } from "preact/hooks";
import { api, call, named } from "../api/client";
import type { Api, Index } from "../api/types";
import { Button, ConfirmButton } from "../components/controls";
import { Await, ErrorNote } from "../components/feedback";
import { Bar, Card, Empty } from "../components/layout";
import type { Mark } from "../components/marks";
import { NoSource } from "../components/NoSource";
import { loadReferences, References, referenceMarks } from "../components/References";
import { Sheet, showPassage } from "../components/Sheet";
import { joined } from "../languages/formats";
import { t } from "../languages/phrases";
import { useActions } from "../state/actions";
import { link, numberIn, query } from "../state/address";
import { forget, load } from "../state/resources";
import { can, indexes, models, pick, reread } from "../state/session";
import { particulars, Tags } from "./Entries";
import { Similar } from "./Similar";

export function Decision() {
  const { index: wanted, id = "" } = query.value;
  const index = pick(indexes(), wanted);
  const [withdrawn, setWithdrawn] = useState<string>();
  const gone = (title: string) => (
    <Empty title={title}>
      <a href={link("archive", { index: index?.name })}>{t("to_archive")}</a>
    </Empty>
  );
  if (withdrawn === id) return gone(t("withdrawn.done", { id }));
  if (!index) return <NoSource title="archive.none" view="archive" wanted={wanted} />;
  const loaded = load(["decision", index.name, id], () =>
    call(api.POST("/v1/indexes/{name}/document", { params: named(index.name), body: { id } })),
  );
  if (loaded.error?.status === 404) return gone(t("decision.gone", { id }));
  return (
    <Await loaded={loaded}>
      {(entry) => <Opened key={id} {...{ entry, index }} onWithdrawn={() => setWithdrawn(id)} />}
    </Await>
  );
}

type Props = { entry: Api["EntryWithText"]; index: Index; onWithdrawn: () => void };

function Opened(props: Props) {
  const { entry, index } = props;
  const facts = { key: ["decision", index.name, entry.id, entry.text.length], text: entry.text };
  const references = loadReferences(facts.key, entry.text, index.language);
  const [start, end] = [numberIn("from"), numberIn("to")];
  const matched: Mark[] = end > start ? [{ start, end, kind: "matched" }] : [];
  useEffect(() => {
    if (end > start) showPassage(start);
  }, [start, end]);
  return (
    <>
      <Bar title={entry.id} note={joined([index.name, particulars(entry)])} source={index}>
        <Button onPress={() => print()}>{t("print")}</Button>
      </Bar>
      <div class="columns">
        <div class="findings">
          <Labels {...props} />
          <References loaded={references} index={index} />
          {(references.data || references.error) && (
            <Similar index={index} of={facts} except={entry.id} />
          )}
        </div>
        <Sheet
          text={entry.text}
          marks={[...matched, ...referenceMarks(references)]}
          lang={index.language}
        />
      </div>
    </>
  );
}

function Labels({ entry, index, onWithdrawn }: Props) {
  const actions = useActions();
  const model = models().find((each) => each.review && each.index === index.name);
  const withdraw = async () => {
    const request = { params: named(index.name), body: { id: entry.id } };
    await call(api.POST("/v1/manage/indexes/{name}/withdraw", request));
    onWithdrawn();
    forget();
    await reread();
  };
  return (
    <Card title={t(index.task === "judgment" ? "charge" : "subjects")} kind="labelled">
      <p>
        <Tags entry={entry} />
        {!entry.labels.length && t("no_labels_yet")}
      </p>
      {entry.predicted && <p class="note">{t("source.model")}</p>}
      <div class="actions start screen-only">
        {model && can("review") && (
          <a class="secondary" href={link("review", { model: model.name, document: entry.id })}>
            {t("correct_labels")}
          </a>
        )}
        {can("manage") && (
          <ConfirmButton actions={actions} task={withdraw} warning={t("withdraw.warning")}>
            {t("withdraw")}
          </ConfirmButton>
        )}
      </div>
      <ErrorNote error={actions.error} />
    </Card>
  );
}
