// Sending many or large files in parts, each of which is sent again if the connection fails.

import { signal } from "@preact/signals";
import { api, asForm, call, refusal, retrying } from "../api/client";
import { t } from "../languages/phrases";
import type { View } from "../state/address";
import { session } from "../state/session";
import { stored } from "../state/stored";

const [PART_BYTES, PART_FILES] = [8e6, 200];

/** `done` and `total` are in percent. */
export const sending = signal<{ view: View; done: number; total: number } | undefined>(undefined);

/** The view whose files were on their way when the page was last left. */
const unfinished = stored<View | null>("unfinished-upload", null);
export const wasInterrupted = (view: View) => unfinished.value === view && !sending.value;

addEventListener("beforeunload", (event) => sending.peek() && event.preventDefault());

type Part = { files: File[]; offset: number };

export const bytesOf = (files: File[]) => files.reduce((sum, file) => sum + file.size, 0);

function* partsOf(files: File[], most: number): Generator<Part> {
  let small: File[] = [];
  for (const file of files) {
    if (small.length && (small.length === PART_FILES || bytesOf([...small, file]) > most)) {
      yield { files: small, offset: 0 };
      small = [];
    }
    if (file.size <= most) small.push(file);
    else
      for (let offset = 0; offset < file.size; offset += most)
        yield { files: [new File([file.slice(offset, offset + most)], file.name)], offset };
  }
  if (small.length) yield { files: small, offset: 0 };
}

function check(files: File[], gigabytes: number) {
  if (!files.length) throw refusal(t("train.no_files"));
  if (bytesOf(files) > gigabytes * 1e9) throw refusal(t("upload.too_large", { n: gigabytes }));
  for (const [name, same] of Map.groupBy(files, (file) => file.name))
    if (same.length > 1) throw refusal(t("upload.same_name", { name }));
}

/** A file that was moved or changed after it was chosen would look like a lost connection. */
const checkReadable = (file: File) =>
  file
    .slice(0, 1)
    .arrayBuffer()
    .catch(() => Promise.reject(refusal(t("upload.unreadable", { name: file.name }))));

/** Sends the files, and then calls `finish` with the id that names them. */
export async function upload(
  view: View,
  files: File[],
  finish: (id: string) => Promise<unknown>,
  newModel?: string,
) {
  const { max_body_mb = 1, max_upload_gb = 1 } = session.peek()?.limits ?? {};
  check(files, max_upload_gb);
  const whole = bytesOf(files) || 1;
  const progress = (bytes: number) => ({
    view,
    done: Math.floor((100 * bytes) / whole),
    total: 100,
  });
  [sending.value, unfinished.value] = [progress(0), view];
  try {
    const { id } = await call(
      api.POST("/v1/training/uploads", { params: { query: { name: newModel } } }),
    );
    const params = { path: { upload: id } };
    let sent = 0;
    try {
      for (const body of partsOf(files, Math.min(PART_BYTES, max_body_mb * 0.8e6))) {
        await retrying(async () => {
          await Promise.all(body.files.map(checkReadable));
          await call(
            api.POST("/v1/training/uploads/{upload}", { params, body, bodySerializer: asForm }),
          );
        });
        sent += bytesOf(body.files);
        sending.value = progress(sent);
      }
      await finish(id);
    } catch (error) {
      void api.DELETE("/v1/training/uploads/{upload}", { params }).catch(() => null);
      throw error;
    }
  } finally {
    [unfinished.value, sending.value] = [null, undefined];
  }
}
