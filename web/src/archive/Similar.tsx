// The decisions of an archive that are most like a text.

import type { Facts } from "../analyse/facts";
import { api, call, named } from "../api/client";
import type { Index } from "../api/types";
import { Await } from "../components/feedback";
import { Card } from "../components/layout";
import { t } from "../languages/phrases";
import { load } from "../state/resources";
import { Entries } from "./Entries";

const SHOWN = 5;

/** `except` is the id of the text itself, if it is in the archive. */
type Props = { index: Index; of: Facts; model?: string; except?: string };

export function Similar({ index, of: { key, text }, model, except }: Props) {
  const request = { params: named(index.name), body: { text, model, top: SHOWN + 1 } };
  const loaded = load(["similar", index.name, model, ...key], async () => {
    const { similar } = await call(api.POST("/v1/indexes/{name}/similar", request));
    return similar.filter(({ id }) => id !== except).slice(0, SHOWN);
  });
  if (loaded.data?.length === 0) return null;
  return (
    <Card
      title={t(index.task === "judgment" ? "similar.judgment" : "similar.subjects")}
      kind="similar"
    >
      <Await loaded={loaded}>{(entries) => <Entries entries={entries} index={index} />}</Await>
    </Card>
  );
}
