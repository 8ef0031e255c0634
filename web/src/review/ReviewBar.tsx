// What the Review view and its lists have in common: the model, the editor and the heading.

import type { ComponentChildren } from "preact";
import type { Model } from "../api/types";
import { AsEditor, ChangeEditor } from "../components/EditorName";
import { Bar, Chooser, Empty } from "../components/layout";
import { NoSource } from "../components/NoSource";
import { t } from "../languages/phrases";
import { go, link, query, view } from "../state/address";
import { editor, models, pick } from "../state/session";

const reviewed = () => models().filter((model) => model.review);

export function WithReview({ children }: { children: (model: Model) => ComponentChildren }) {
  const wanted = query.value.model;
  const model = pick(reviewed(), wanted);
  if (!model) return <NoSource title="review.none" view="review" wanted={wanted} />;
  if (editor()) return <>{children(model)}</>;
  return (
    <Empty title={t("editor.who")}>
      <AsEditor>{null}</AsEditor>
    </Empty>
  );
}

type Props = { model: Model; note?: string; children?: ComponentChildren };

export function ReviewBar({ model, note, children }: Props) {
  const here = view.value === "review" ? "queue" : (query.value.kind ?? "settled");
  const tab = (kind: "queue" | "settled" | "skipped") => (
    <a
      id={`to-${kind}`}
      aria-current={here === kind ? "page" : undefined}
      href={link(kind === "queue" ? "review" : "reviewed", {
        model: model.name,
        kind: kind === "skipped" ? kind : null,
      })}
    >
      {t(`review.${kind}`)}
    </a>
  );
  const who = (
    <>
      <span id="progress">{note ?? model.name}</span> <ChangeEditor />
    </>
  );
  return (
    <Bar title={t("nav.review")} note={who} source={model}>
      <div class="tabs">
        {tab("queue")}
        {tab("settled")}
        {tab("skipped")}
      </div>
      <Chooser
        label={t("model")}
        items={reviewed()}
        value={model.name}
        onValue={(name) =>
          go(link(view.value === "review" ? "review" : "reviewed", { model: name }))
        }
      />
      {children}
    </Bar>
  );
}
