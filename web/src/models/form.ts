// The state of a form that takes documents, and sending it.

import { signal } from "@preact/signals";
import { checkSize } from "../analyse/reading";
import { asFailure, type Failure } from "../api/client";
import type { View } from "../state/address";
import { reread } from "../state/session";
import { stored } from "../state/stored";
import { sending, upload } from "./uploading";

export type SourceForm = ReturnType<typeof sourceForm>;

/** A form's state. It is made once, so that the files and their upload outlast the view. */
export function sourceForm(view: View) {
  const reading = stored(`${view}-reading`, {
    ...{ text_column: "", id_column: "", labels_column: "", encoding: "" },
    skip_bad: false,
  });
  const [files, labels] = [signal<File[]>([]), signal<File | undefined>(undefined)];
  const error = signal<Failure | undefined>(undefined);

  /** `start` gets the fields of the request that starts the job, and adds `attached` to it. */
  async function send(
    start: (fields: typeof reading.value & { upload: string; labels?: File }) => Promise<unknown>,
    { attached, newModel }: { attached?: File; newModel?: string } = {},
  ) {
    if (sending.peek()) return;
    error.value = undefined;
    const fields = { ...reading.peek(), labels: labels.peek() };
    try {
      for (const file of [attached, fields.labels]) if (file) checkSize(file);
      await upload(
        view,
        files.peek(),
        (id) => start({ ...fields, upload: id }).then(reread),
        newModel,
      );
    } catch (thrown) {
      error.value = asFailure(thrown);
    }
  }
  return { view, reading, files, labels, error, send };
}
