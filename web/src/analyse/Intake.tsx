// The form that takes a text, files or a charge.

import { useState } from "preact/hooks";
import { Failure, refusal } from "../api/client";
import type { Model } from "../api/types";
import { Button, Field, Input, isComposing } from "../components/controls";
import { ErrorNote, Working } from "../components/feedback";
import { DropZone, FileButton } from "../components/files";
import { Fictional, useTitle } from "../components/layout";
import { ChargeInput } from "../judgment/inputs";
import { languageName } from "../languages/formats";
import { t } from "../languages/phrases";
import { useActions } from "../state/actions";
import { amend, go, link, query } from "../state/address";
import { canTrain, kindOf, models, session, taskOf } from "../state/session";
import { stored } from "../state/stored";
import { readFiles } from "./reading";
import { addWork } from "./works";

const pasted = stored("pasted", "");
const textColumn = stored("text-column", "");

export function Intake({ model }: { model: Model }) {
  const task = taskOf(model);
  useTitle(t("nav.analyse"));
  return (
    <div class="intake">
      <h1>{t(`question.${task}`)}</h1>
      <p class="lead">{t(`promise.${kindOf(model)}`)}</p>
      {models().length > 1 && <ModelChoices chosen={model} />}
      <TextForm model={model} prompt={t(`paste.${task}`)} />
      {model.overrides && (
        <div class="from-charge">
          <ChargeInput
            model={model}
            label={t("from_charge")}
            placeholder={t("from_charge.hint")}
            value=""
            onValue={(charge) => charge && go(link("analyse", { model: model.name, charge }))}
          />
        </div>
      )}
      <Fictional source={model} />
      {model.notice && canTrain() && <a href={link("train")}>{t("train.invite")}</a>}
    </div>
  );
}

const ModelChoices = ({ chosen }: { chosen: Model }) => (
  <div class="choices">
    {models().map((model) => (
      <button
        type="button"
        key={model.name}
        class="choice"
        data-model={model.name}
        aria-pressed={model === chosen}
        onClick={() => amend({ model: model.name })}
      >
        <strong>{t(`task.${kindOf(model)}`)}</strong>
        <span>
          {languageName(model.language)} · {model.name}
        </span>
      </button>
    ))}
  </div>
);

function TextForm({ model, prompt }: { model: Model; prompt: string }) {
  const actions = useActions();
  const [progress, setProgress] = useState({ done: 0, total: 0 });
  const open = (work: string) => {
    const name = query.peek().model ?? model.name;
    amend({ model: name }); // so that Back returns to this model
    go(link("analyse", { model: name, work }));
  };
  const sendText = (text: string) =>
    actions.run(async () => {
      if (!text.trim()) throw refusal(t("paste.empty"));
      open(addWork([{ name: "", text }]));
    });
  const sendFiles = (files: File[]) =>
    actions.run(async (isShown) => {
      const total = files.length;
      const found = await readFiles(files, textColumn.peek(), (done) =>
        setProgress({ done, total }),
      );
      if (!found.length) throw refusal(t("no_documents"));
      if (found.length === 1 && found[0]?.error) throw new Failure(422, found[0].error);
      if (isShown()) open(addWork(found));
    });
  const asksColumn = textColumn.value || actions.error?.explanation?.setting === "text_column";
  return (
    <DropZone kind="card paste" onFiles={sendFiles}>
      <textarea
        placeholder={prompt}
        aria-label={prompt}
        spellcheck={false} // some browsers check spelling on their maker's servers
        value={pasted.value}
        onInput={({ currentTarget }) => {
          pasted.value = currentTarget.value;
        }}
        onKeyDown={(event) => {
          const sends = event.key === "Enter" && (event.ctrlKey || event.metaKey);
          if (sends && !isComposing(event)) void sendText(pasted.value);
        }}
      />
      <div class="actions">
        <FileButton
          id="files"
          label={t("choose_files")}
          takes="files"
          accept={session.value?.suffixes}
          busy={actions.busy}
          onFiles={sendFiles}
        />
        {model.example && (
          <Button kind="link" id="example" onPress={() => sendText(model.example ?? "")}>
            {t("example")}
          </Button>
        )}
        <Button kind="primary" id="run" busy={actions.busy} onPress={() => sendText(pasted.value)}>
          {t("analyse")}
        </Button>
      </div>
      {actions.busy && <Working name={t("stage.reading")} {...progress} />}
      <ErrorNote error={actions.error} controls={{ text_column: t("train.text_column") }} />
      {asksColumn && (
        <Field label={t("train.text_column")}>
          <Input
            id="text_column"
            maxLength={200}
            value={textColumn.value}
            onValue={(name) => {
              textColumn.value = name;
            }}
          />
        </Field>
      )}
    </DropZone>
  );
}
