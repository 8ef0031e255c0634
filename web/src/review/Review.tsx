// The Review view, where an editor gives verdicts.

import { useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { api, call, named } from "../api/client";
import type { Api, Model } from "../api/types";
import { ActionButton, Button, Select } from "../components/controls";
import { ErrorNote, Loading } from "../components/feedback";
import { t } from "../languages/phrases";
import { amend, go, link, query } from "../state/address";
import { editor, jobOn, reread } from "../state/session";
import { Acts } from "./Acts";
import { Document } from "./Document";
import { type Desk, useDesk } from "./desk";
import { ReviewBar, WithReview } from "./ReviewBar";

export const Review = () => <WithReview>{(model) => <Queue model={model} />}</WithReview>;

/** The bar is outside the desk, so that its controls keep the focus when they change the desk. */
function Queue({ model }: { model: Model }) {
  const { label } = query.value;
  const latest = useSignal<Api["NextItem"] | undefined>(undefined);
  const item = latest.value?.model.name === model.name ? latest.value : undefined;
  const labels = [...new Set([...(item?.labels ?? []), ...(label ? [label] : [])])];
  useLayoutEffect(() => amend({ model: model.name }), [model.name, query.value.model]);
  return (
    <>
      <ReviewBar model={model} note={item && t("progress", item.status)}>
        <Select
          id="mode"
          aria-label={t("mode")}
          choices={[
            ["", t("whole_documents")],
            ...labels.map((name) => [name, t("down", { label: name })] as const),
          ]}
          value={label ?? ""}
          onValue={(name) => go(link("review", { model: model.name, label: name }))}
        />
      </ReviewBar>
      <Work
        key={JSON.stringify([model.name, editor(), label])}
        {...{ model, label }}
        onItem={(shown) => {
          latest.value = shown;
        }}
      />
    </>
  );
}

type WorkProps = { model: Model; label?: string; onItem: (item: Api["NextItem"]) => void };

function Work({ model, label, onItem }: WorkProps) {
  const desk = useDesk({
    model: model.name,
    editor: editor(),
    label,
    document: query.value.document,
  });
  const { item, error } = desk;
  useLayoutEffect(() => item && onItem(item), [item]);
  if (item?.card)
    return <Document key={item.card.uid} card={item.card} {...{ desk, model, label }} />;
  if (item) return <Finished desk={desk} model={model} status={item.status} />;
  if (!error) return <Loading />;
  return (
    <div class="empty">
      <ErrorNote error={error} />
      <Button onPress={desk.moveOn}>{t("review.go_on")}</Button>
    </div>
  );
}

function Finished({ desk, model, status }: { desk: Desk; model: Model; status: Api["Status"] }) {
  const job = jobOn(model);
  useEffect(() => {
    if (job?.state === "done") void desk.moveOn();
  }, [job?.id, job?.state]);
  const refill = () =>
    call(api.POST("/v1/review/{name}/refill", { params: named(model.name) })).then(reread);
  return (
    <div class="empty">
      <h2 class="title">{t("queue_empty")}</h2>
      {desk.notice && <p class="warning">{desk.notice}</p>}
      <p>
        <a href={link("reviewed", { model: model.name, kind: "skipped" })}>
          {t("queue_empty.skipped")}
        </a>
        {" · "}
        <a href={link("models")}>{t("queue_empty.next")}</a>
      </p>
      {!status.waiting && status.settled < status.documents && (
        <ActionButton id="refill" actions={desk} task={refill} busy={job?.state === "running"}>
          {t("refill")}
        </ActionButton>
      )}
      <Acts desk={desk} acts={{}} />
    </div>
  );
}
