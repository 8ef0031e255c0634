// The part of a form that takes documents, and says how they are to be read.

import type { ComponentChildren } from "preact";
import type { Job } from "../api/types";
import { Button, Check, Field, Input } from "../components/controls";
import { ErrorNote, Working } from "../components/feedback";
import { DropZone, FileButton } from "../components/files";
import { number, t } from "../languages/phrases";
import { session } from "../state/session";
import type { SourceForm } from "./form";
import { JobStatus } from "./JobStatus";
import { bytesOf, sending, wasInterrupted } from "./uploading";

const COLUMNS = ["text_column", "id_column", "labels_column"] as const;
const MOST_NAMED = 3;

type OneFileProps = {
  id: string;
  label: string;
  help: string;
  accept: string[];
  file: SourceForm["labels"];
};

export function OneFile({ file, help, ...button }: OneFileProps) {
  const set = (chosen?: File) => {
    file.value = chosen;
  };
  return (
    <div class="check">
      <FileButton {...button} onFiles={([chosen]) => set(chosen)} />
      {file.value ? (
        <Button kind="chip" onPress={() => set()}>
          {file.value.name} ×
        </Button>
      ) : (
        <span class="note">{help}</span>
      )}
    </div>
  );
}

function Documents({ form: { files } }: { form: SourceForm }) {
  const onFiles = (chosen: File[]) => {
    files.value = chosen;
  };
  const [chosen, n] = [files.value, files.value.length];
  const megabytes = number(bytesOf(chosen) / 1e6, 1);
  const names = chosen
    .slice(0, MOST_NAMED)
    .map((file) => file.name)
    .join(", ");
  return (
    <DropZone kind="dropzone" onFiles={onFiles}>
      <div class="actions">
        <FileButton
          id="files"
          label={t("choose_files")}
          takes="files"
          accept={session.value?.suffixes}
          onFiles={onFiles}
        />
        <FileButton id="folder" label={t("choose_folder")} takes="folder" onFiles={onFiles} />
      </div>
      <p class="note" id="chosen" aria-live="polite">
        {n
          ? `${t("files", { n })} · ${megabytes} MB · ${names}${n > MOST_NAMED ? ", …" : ""}`
          : t("train.drop")}
      </p>
    </DropZone>
  );
}

type Props = { form: SourceForm; job?: Job; children?: ComponentChildren };

/** `children` come after the files. */
export function Sources({ form, job, children }: Props) {
  const { reading, error } = form;
  const change = (values: Partial<typeof reading.value>) => {
    reading.value = { ...reading.peek(), ...values };
  };
  const setting = (error.value ?? job)?.explanation?.setting ?? "";
  const input = (name: (typeof COLUMNS)[number] | "encoding", placeholder: string) => (
    <Field label={t(`train.${name}`)}>
      <Input
        {...{ id: name, placeholder, maxLength: 200 }}
        value={reading.value[name]}
        onValue={(value) => change({ [name]: value })}
      />
    </Field>
  );
  return (
    <>
      <Documents form={form} />
      {children}
      <OneFile
        id="labels"
        label={t("train.choose_sheet")}
        help={t("train.sheet")}
        file={form.labels}
        accept={[".xlsx", ".xls", ".ods", ".csv", ".tsv"]}
      />
      <details open={Object.hasOwn(reading.value, setting) || undefined}>
        <summary>{t("train.more")}</summary>
        <div class="stack">
          <div class="fields">
            {COLUMNS.map((name) => input(name, name.replace("_column", "")))}
            {input("encoding", "utf-8")}
          </div>
          <Check
            label={t("train.skip_bad")}
            checked={reading.value.skip_bad}
            onValue={(skip_bad) => change({ skip_bad })}
          />
        </div>
      </details>
    </>
  );
}

/** The upload, and then the job that it started. */
export function Outcome({ form: { view, error }, job }: Props) {
  const controls = {
    ...Object.fromEntries(
      [...COLUMNS, "encoding", "skip_bad"].map((name) => [name, t(`train.${name as "encoding"}`)]),
    ),
    ...{ files: t("choose_files"), labels: t("train.choose_sheet") },
    ...(view === "train" && { taxonomy: t("train.choose_vocabulary"), name: t("train.name") }),
  };
  if (sending.value?.view === view) return <Working name={t("stage.sending")} {...sending.value} />;
  if (error.value) return <ErrorNote error={error.value} controls={controls} />;
  if (wasInterrupted(view)) return <p class="warning">{t("upload.interrupted")}</p>;
  return <JobStatus job={job} controls={controls} />;
}
