// What the law allows: the tier with its basis.

import type { Api, Model } from "../api/types";
import { Card } from "../components/layout";
import { Table } from "../components/tables";
import { joined, percent } from "../languages/formats";
import { t } from "../languages/phrases";
import type { AnswerProps } from "./Findings";
import { penalties, tierName } from "./wording";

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
