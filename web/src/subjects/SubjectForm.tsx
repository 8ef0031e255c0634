// The fields of a subject. What is typed and not saved outlasts a reload.

import { useState } from "preact/hooks";
import { api, call, named, refusal } from "../api/client";
import type { Api, Model } from "../api/types";
import { Button, Field, Form, Input, Submit } from "../components/controls";
import { ErrorNote } from "../components/feedback";
import { LabelPicker } from "../components/LabelPicker";
import { t } from "../languages/phrases";
import { useActions } from "../state/actions";
import { go } from "../state/address";
import { forget, refresh } from "../state/resources";
import { storedByKey } from "../state/stored";
import { isEditable, type Listed } from "./listing";

const LISTS = ["synonyms", "provisions", "phrases"] as const;

/** `revision` is that of the subject when the editing began. Lists have an entry on each line. */
type Draft = Record<"name" | "note" | "revision" | (typeof LISTS)[number], string> & {
  broader: string[];
};
/** `back` is the address to go to afterwards. */
export type EditProps = { model: Model; list: Api["SubjectList"]; subject?: Listed; back: string };

const drafts = storedByKey<Draft>("subject-drafts");

const draftOf = (subject?: Listed): Draft => ({
  name: subject?.name ?? "",
  note: subject?.note ?? "",
  revision: subject?.revision ?? "",
  broader: subject?.broader ?? [],
  synonyms: subject?.synonyms.join("\n") ?? "",
  provisions: subject?.provisions.join("\n") ?? "",
  phrases: subject?.phrases.join("\n") ?? "",
});

function send(
  { name: model }: Model,
  { revision, name, note, broader, ...lists }: Draft,
  id?: string,
) {
  const lines = (text: string) => text.split("\n").flatMap((line) => line.trim() || []);
  const entries = Object.fromEntries(LISTS.map((each) => [each, lines(lists[each])]));
  const [params, fields] = [named(model), { name, note: note.trim() || null, broader, ...entries }];
  return id
    ? api.POST("/v1/review/{name}/subjects/change", { params, body: { id, revision, fields } })
    : api.POST("/v1/review/{name}/subjects/add", { params, body: fields });
}

export function SubjectForm({ model, list, subject, back }: EditProps) {
  const [actions, key] = [useActions(), JSON.stringify([model.name, subject?.id])];
  const [typed, setTyped] = useState("");
  const draft = drafts.get(key) ?? draftOf(subject);
  const change = (values: Partial<Draft>) =>
    drafts.set(key, { ...(drafts.get(key) ?? draft), ...values });
  const submit = () =>
    actions.run(async (isShown) => {
      if (typed.trim()) throw refusal(t("label_not_picked", { label: typed.trim() }));
      await call(send(model, draft, subject?.id)).finally(refresh);
      drafts.set(key, undefined);
      forget();
      if (isShown()) go(back);
    });
  const area = (name: "note" | (typeof LISTS)[number]) => (
    <Field label={t(`subject.${name}`)}>
      <textarea
        id={name}
        value={draft[name]}
        rows={Math.min(10, draft[name].split("\n").length + 1)}
        onInput={({ currentTarget }) => change({ [name]: currentTarget.value })}
      />
    </Field>
  );
  const others = list.subjects.filter((each) => each !== subject);
  return (
    <Form class="card" onSend={submit}>
      <fieldset class="stack" disabled={!isEditable(model)}>
        <Field label={t("subject.name")}>
          <Input
            id="name"
            required
            maxLength={300}
            value={draft.name}
            onValue={(name) => change({ name })}
          />
        </Field>
        <Broader
          {...{ others, typed, setTyped }}
          ids={draft.broader}
          onIds={(broader) => change({ broader })}
        />
        {area("synonyms")}
        {area("provisions")}
        {list.has_rules && area("phrases")}
        {area("note")}
      </fieldset>
      <ErrorNote error={actions.error} />
      {isEditable(model) && (
        <div class="actions">
          {drafts.get(key) && (
            <Button id="revert" onPress={() => drafts.set(key, undefined)}>
              {t("subject.revert")}
            </Button>
          )}
          <Submit busy={actions.busy}>{t("save")}</Submit>
        </div>
      )}
    </Form>
  );
}

type BroaderProps = {
  others: Listed[];
  ids: string[];
  onIds: (ids: string[]) => void;
  typed: string;
  setTyped: (typed: string) => void;
};

function Broader({ others, ids, onIds, typed, setTyped }: BroaderProps) {
  const open = others.filter(({ id }) => !ids.includes(id));
  return (
    <div class="field">
      <span>{t("subject.broader")}</span>
      <div class="chips">
        {others
          .filter(({ id }) => ids.includes(id))
          .map(({ id, name }) => (
            <Button key={id} kind="chip" onPress={() => onIds(ids.filter((each) => each !== id))}>
              {name} ×
            </Button>
          ))}
      </div>
      <LabelPicker
        {...{ id: "broader", prompt: t("subject.add_broader"), typed, onType: setTyped }}
        labels={open.map(({ name }) => name)}
        onPick={(name) =>
          onIds([...ids, ...open.flatMap((each) => (each.name === name ? each.id : []))])
        }
      />
    </div>
  );
}
