// Turning the files that the user chose into documents.

import { api, asFailure, asForm, call, refusal } from "../api/client";
import { t } from "../languages/phrases";
import { session } from "../state/session";
import type { Item } from "./works";

/** Such as .DS_Store, and the lock file of an open Word document. */
const isHidden = (file: File) => /(^|\/)(\.|~\$)/.test(file.name);

export function checkSize(file: File) {
  const most = session.peek()?.limits.max_body_mb ?? Number.POSITIVE_INFINITY;
  if (file.size > most * 1e6) throw refusal(t("too_large", { name: file.name, n: most }));
}

async function readFile(file: File, text_column: string): Promise<(Item & { text?: string })[]> {
  try {
    checkSize(file);
    const body = { file: [file], text_column };
    const { documents } = await call(api.POST("/v1/read", { body, bodySerializer: asForm }));
    if (!documents.length) throw refusal(t("no_documents"));
    return documents.map((each) =>
      "error" in each
        ? { name: each.id, error: each.explanation }
        : { name: each.id, text: each.text, area: each.area },
    );
  } catch (thrown) {
    const { isTemporary, explanation } = asFailure(thrown);
    if (isTemporary) throw thrown;
    return [{ name: file.name, error: explanation }];
  }
}

export async function readFiles(files: File[], column: string, onProgress: (done: number) => void) {
  const found = [];
  for (const [done, file] of files.entries()) {
    onProgress(done);
    if (files.length === 1 || !isHidden(file)) found.push(await readFile(file, column));
  }
  return found.flat();
}
