// The documents that have been settled or skipped, each with a link that opens it again.

import { api, call, named } from "../api/client";
import type { Model } from "../api/types";
import { Await } from "../components/feedback";
import { Card } from "../components/layout";
import { Pager, Table } from "../components/tables";
import { dateTime } from "../languages/formats";
import { t } from "../languages/phrases";
import { link, numberIn, query } from "../state/address";
import { load } from "../state/resources";
import { editor } from "../state/session";
import { ReviewBar, WithReview } from "./ReviewBar";

const PAGE_SIZE = 20; // the service's

export const Reviewed = () => <WithReview>{(model) => <Documents model={model} />}</WithReview>;

function Documents({ model }: { model: Model }) {
  const skipped = query.value.kind === "skipped";
  const [kind, offset] = [skipped ? "skip" : "document", numberIn("page") * PAGE_SIZE] as const;
  const request = { params: named(model.name), body: { editor: editor(), kind, offset } };
  const loaded = load(["reviewed", request], () =>
    call(api.POST("/v1/review/{name}/documents", request)),
  );
  return (
    <>
      <ReviewBar model={model} />
      <Await loaded={loaded}>
        {({ total, documents }) => (
          <Card title={t("documents", { n: total })} kind="whole">
            <p class="note">{t(skipped ? "review.skipped.help" : "review.settled.help")}</p>
            {total > 0 && (
              <Table
                label={t(skipped ? "review.skipped" : "review.settled")}
                head={[t("document"), t("subjects"), t("editor"), t("time")]}
                rows={documents.map(({ key, id, labels, editor, at }) => [
                  <a href={link("review", { model: model.name, document: key })}>{id}</a>,
                  labels.join("; "),
                  editor,
                  dateTime(at),
                ])}
              />
            )}
            <Pager total={total} size={PAGE_SIZE} />
          </Card>
        )}
      </Await>
    </>
  );
}
