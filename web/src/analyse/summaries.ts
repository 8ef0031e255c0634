// Answering a batch a few documents at a time, so that its table fills as the answers arrive.

import { useEffect, useState } from "preact/hooks";
import { api, asFailure, call, type Failure, named, retrying } from "../api/client";
import type { Api, Model } from "../api/types";
import { session } from "../state/session";
import { addSummaries, type Summary, textOf, type Work, workNamed } from "./works";

const MOST_DOCUMENTS = 25;
const MOST_CHARACTERS = 500_000;

const bare = (labels: Api["Scored"][]) => labels.map(({ label, score }) => ({ label, score }));

function summary(answer: Api["BatchResponse"]["answers"][number]): Summary {
  if ("error" in answer) return { labels: [], refused: true };
  if ("labels" in answer)
    return { labels: bare(answer.labels), refused: !!answer.reason, language: answer.language };
  const { charges, articles, term, tier, probation, reason_code, defendants } = answer;
  return {
    ...{ labels: bare(charges), articles: bare(articles), term, reason_code, defendants },
    tier: tier && { ...tier, basis: [], grounds: [] },
    probation: probation && { ...probation, basis: "" },
  };
}

/** The numbers of the documents that have a text and no answer yet. */
export const unanswered = (work: Work, version: string) =>
  [...work.items.keys()].filter((n) => !work.summaries[version]?.[n] && textOf(work, n) != null);

async function answerSome(work: Work, { name, version }: Pick<Model, "name" | "version">) {
  const most = Math.min(MOST_DOCUMENTS, session.peek()?.limits.max_batch ?? 1);
  const documents = [];
  let size = 0;
  for (const id of unanswered(work, version).slice(0, most)) {
    const text = textOf(work, id) ?? "";
    size += text.length;
    if (documents.length && size > MOST_CHARACTERS) break;
    documents.push({ id, text, area: work.items[id]?.area });
  }
  if (!documents.length) return false;
  const request = { params: named(name), body: { documents } };
  const { answers } = await retrying(() => call(api.POST("/v1/models/{name}/batch", request)));
  addSummaries(work.id, version, Object.fromEntries(answers.map((a) => [a.id, summary(a)])));
  return true;
}

/** Returns the failure that stopped it, if one did. */
export function useAnswering(id: string, { name, version }: Model) {
  const [error, setError] = useState<Failure>();
  useEffect(() => {
    let shown = true;
    const answerAll = async () => {
      for (let more = true; more && shown; ) {
        const work = workNamed(id);
        more = !!work && (await answerSome(work, { name, version }));
      }
    };
    setError(undefined);
    answerAll().catch((thrown) => shown && setError(asFailure(thrown)));
    return () => {
      shown = false;
    };
  }, [id, name, version]);
  return error;
}
