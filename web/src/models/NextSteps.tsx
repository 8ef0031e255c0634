// Where to go once a model is trained, or documents are added to it.

import type { Model } from "../api/types";
import { t } from "../languages/phrases";
import { link } from "../state/address";
import { can } from "../state/session";

export function NextSteps({ model: { name: model, task, review, index } }: { model: Model }) {
  const step = (to: "subjects" | "review" | "archive" | "analyse") => (
    <a class="secondary" href={link(to, to === "archive" ? { index } : { model })}>
      {t(`nav.${to}`)}
    </a>
  );
  return (
    <div class="actions start next-steps">
      {task === "subjects" && step("subjects")}
      {review && can("review") && step("review")}
      {index && can("predict") && step("archive")}
      {can("predict") && step("analyse")}
    </div>
  );
}
