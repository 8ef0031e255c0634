// What the law allows: the tier with its basis, and the articles themselves.

import type { Api, Model } from "../api/types";
import { Card, Table } from "../components/layout";
import { joined, percent } from "../languages/formats";
import { t } from "../languages/phrases";
import { StatuteUpload } from "../models/StatuteUpload";
import { session } from "../state/session";
import type { AnswerProps } from "./Findings";
import { articleName, penalties, tierName } from "./wording";

const Lines = ({ kind, lines }: { kind: string; lines: string[] }) => (
  <ul class={`lines ${kind}`}>
    {lines.map((line) => (
      <li>{line}</li>
    ))}
  </ul>
);

export function Tier({ answer: { tier }, model }: AnswerProps) {
  if (!tier) return null;
  const [first, ...others] = tier.possible;
  return (
    <Card title={t("tier")}>
      <div class="headline wrapping">
        <h3 id="tier">{penalties(tier)}</h3>
        {first && !others.length && <span class="tag term">{tierName(first.name, model)}</span>}
      </div>
      {others.length > 0 && <PossibleTiers possible={tier.possible} model={model} />}
      <Lines kind="basis" lines={tier.basis} />
      {tier.grounds.length > 0 && (
        <div>
          <p class="note">{t("tier.grounds")}</p>
          <Lines kind="grounds" lines={tier.grounds} />
        </div>
      )}
    </Card>
  );
}

function PossibleTiers({ possible, model }: { possible: Api["PossibleTier"][]; model: Model }) {
  const severalCharges = new Set(possible.map(({ charge }) => charge)).size > 1;
  return (
    <div class="possible">
      <Table
        label={t("tier.possible")}
        head={[t("tier.possible"), t("tier.penalty"), t("tier.weight")]}
        rows={possible.map((each) => [
          joined([severalCharges && each.charge, tierName(each.name, model)]),
          penalties(each),
          percent(each.weight),
        ])}
      />
    </div>
  );
}

export function Statute({ answer: { ranges = [] } }: AnswerProps) {
  if (!ranges.length) return null;
  return (
    <Card title={t("statute")} kind="statutes">
      {ranges.map((range) => (
        <div key={range.charge} class="finding">
          <h3>{range.article.split(" ").map(articleName).join(" · ")}</h3>
          <p class="note">
            {joined([
              t("all_tiers", { charge: range.charge, penalties: penalties(range) }),
              range.law,
            ])}
          </p>
          {range.text && (
            <p class="statute" lang="zh">
              {range.text}
            </p>
          )}
        </div>
      ))}
      {!session.value?.statute && <StatuteUpload />}
    </Card>
  );
}
