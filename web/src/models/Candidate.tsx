// A retrained model beside the one in service, label by label on the audit set.

import type { Api } from "../api/types";
import { Shift } from "../components/scores";
import { Table } from "../components/tables";
import { joined } from "../languages/formats";
import { number, t } from "../languages/phrases";

const ENOUGH_AUDITED = 30;
const NO_SCORES = { f1: 0, recall: 0, support: 0, predicted: 0 };

export function Candidate({ release: { version, comparison } }: { release: Api["Release"] }) {
  if (!comparison) return null;
  const { audited, current, candidate, dropped = [] } = comparison;
  const trained = t("candidate.trained", { n: candidate.trained_on, before: current.trained_on });
  return (
    <div class="card candidate">
      <h3>
        {t("release.candidate")} <code>{version}</code>
      </h3>
      <p class="note">{joined([trained, audited && t("audited", { n: audited })], " ")}</p>
      {audited < ENOUGH_AUDITED && <p class="warning">{t(audited ? "audit.few" : "audit.none")}</p>}
      {dropped.length > 0 && (
        <p class="warning">{t("candidate.dropped", { labels: dropped.join("; ") })}</p>
      )}
      {current.scores && candidate.scores && (
        <Scores before={current.scores} after={candidate.scores} />
      )}
    </div>
  );
}

const f1 = (old: number, now: number) => [
  number(old, 1),
  number(now, 1),
  Math.abs(now - old) >= 0.05 && (
    <Shift by={now - old} better="more" format={(size) => number(size, 1)} />
  ),
];

const wronglyGiven = ({ predicted, recall, support }: typeof NO_SCORES) =>
  predicted - Math.round((recall * support) / 100);

function Scores({ before, after }: Record<"before" | "after", Api["Scores"]>) {
  const averages = (["micro", "macro"] as const).map((kind) => {
    return [<strong>{t(kind)}</strong>, "", ...f1(before[kind].f1, after[kind].f1), ""];
  });
  const labels = Object.keys({ ...before.labels, ...after.labels }).map((name) => {
    const [old, now] = [before.labels[name] ?? NO_SCORES, after.labels[name] ?? NO_SCORES];
    // A label that no audit document has can still be given wrongly, though it has no F1.
    const scores = old.support ? f1(old.f1, now.f1) : ["", "", ""];
    return [name, number(old.support), ...scores, `${wronglyGiven(old)} → ${wronglyGiven(now)}`];
  });
  return (
    <>
      <p class="note">{t("f1.help")}</p>
      <Table
        label={t("release.candidate")}
        head={["", t("in_audit"), t("in_service"), t("release.candidate"), "", t("wrongly")]}
        rows={[...averages, ...labels]}
      />
    </>
  );
}
