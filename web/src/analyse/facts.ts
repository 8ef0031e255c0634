// Asking a model about one text.

import { api, call, named } from "../api/client";
import type { Api, Model } from "../api/types";
import { load } from "../state/resources";

/** `key` tells it from all other texts. With a `charge`, the user began from that alone. */
export type Facts = {
  key: unknown[];
  text: string;
  name?: string;
  area?: string | null;
  charge?: string;
};

export function loadAnswer<Answer extends Api["SubjectsResponse"] | Api["JudgmentResponse"]>(
  { name, version }: Model,
  { key, text, area }: Facts,
  options: Api["Options"],
) {
  const request = { params: named(name), body: { text, area, options } };
  return load(
    ["answer", name, version, ...key, options],
    () => call(api.POST("/v1/models/{name}/predict", request)) as Promise<Answer>,
  );
}
