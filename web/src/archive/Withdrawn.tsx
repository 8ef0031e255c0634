// The decisions that were withdrawn, and the way to let one in again.

import { api, call, named } from "../api/client";
import type { Index } from "../api/types";
import { ActionButton } from "../components/controls";
import { ErrorNote } from "../components/feedback";
import { Details } from "../components/layout";
import { Table } from "../components/tables";
import { dateTime } from "../languages/formats";
import { t } from "../languages/phrases";
import { useActions } from "../state/actions";
import { load, refresh } from "../state/resources";

export function Withdrawn({ index: { name } }: { index: Index }) {
  const [actions, params] = [useActions(), named(name)];
  const { data } = load(["withdrawn", name], () =>
    call(api.GET("/v1/manage/indexes/{name}/withdrawn", { params })),
  );
  const restore = (id: string) => () =>
    call(api.POST("/v1/manage/indexes/{name}/restore", { params, body: { id } })).then(refresh);
  if (!data?.length) return null;
  return (
    <div class="withdrawn">
      <Details title={t("withdrawn.list", { n: data.length })}>
        <p class="note">{t("withdrawn.help")}</p>
        <ErrorNote error={actions.error} />
        <Table
          label={t("withdrawn")}
          head={[t("document"), t("withdrawn"), ""]}
          rows={data.map(({ id, at }) => [
            id,
            dateTime(at),
            <ActionButton key={id} kind="link" actions={actions} task={restore(id)}>
              {t("restore")}
            </ActionButton>,
          ])}
        />
      </Details>
    </div>
  );
}
