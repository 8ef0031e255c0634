// The articles of an answer's charges: all that each allows, and its text.

import { Card } from "../components/layout";
import { joined } from "../languages/formats";
import { t } from "../languages/phrases";
import { StatuteUpload } from "../models/StatuteUpload";
import { session } from "../state/session";
import type { AnswerProps } from "./Findings";
import { articleName, penalties } from "./wording";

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
