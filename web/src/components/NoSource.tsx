import { type Phrase, t } from "../languages/phrases";
import { link, type View } from "../state/address";
import { canTrain } from "../state/session";
import { Empty } from "./layout";

/** For a view that has no model or archive to show. `wanted` is the one that the address names. */
export const NoSource = ({
  title,
  view,
  wanted,
}: {
  title: Phrase;
  view: View;
  wanted?: string;
}) =>
  wanted ? (
    <Empty title={t("not_served", { name: wanted })}>
      <a href={link(view)}>{t("see_others")}</a>
    </Empty>
  ) : (
    <Empty title={t(title)}>
      {canTrain() ? (
        <a class="primary" href={link("train")}>
          {t("train.title")}
        </a>
      ) : (
        <p>{t("ask_administrator")}</p>
      )}
    </Empty>
  );
