// Requests to the service, and what they can fail with.

import createClient from "openapi-fetch";
import { language } from "../languages/phrases";
import { stored } from "../state/stored";
import type { paths } from "./schema";
import type { Api } from "./types";

export const token = stored("token", "");

export const api = createClient<paths>({ baseUrl: new URL(".", location.href).href });
api.use({
  onRequest({ request }) {
    request.headers.set("Accept-Language", language.peek());
    if (token.peek())
      request.headers.set("Authorization", `Bearer ${encodeURIComponent(token.peek())}`);
  },
});

/** Without an `explanation`, the service was not reached. */
export class Failure extends Error {
  constructor(
    readonly status: number,
    readonly explanation?: Api["Explanation"],
  ) {
    super(explanation?.cause);
  }

  get isTemporary() {
    return !this.explanation || this.status === 503 || this.status === 408;
  }
}

/** A failure that the page finds by itself. */
export const refusal = (cause: string) =>
  new Failure(422, { code: "bad-input", setting: null, cause, advice: "" });

/** Anything else is a fault in the page, and is thrown on. */
export function asFailure(error: unknown): Failure {
  if (error instanceof Failure) return error;
  throw error;
}

type Reply<T> = { data?: T; error?: Api["Failure"]; response: Response };

/** The body of a successful response. */
export async function call<T>(request: Promise<Reply<T>>): Promise<T> {
  const { data, error, response } = await request.catch(() => {
    throw new Failure(0);
  });
  // A proxy in front of the service answers with a page of its own.
  if (!response.ok) throw new Failure(response.status, error?.cause ? error : undefined);
  return data as T;
}

const RETRY_MS = 1500;

/** Sends a request that is safe to repeat, until the service answers it or it is not wanted. */
export async function retrying<T>(send: () => Promise<T>, isWanted = () => true): Promise<T> {
  for (;;) {
    try {
      return await send();
    } catch (error) {
      const { isTemporary, status, explanation } = asFailure(error);
      const refusedByProxy = !explanation && status >= 400 && status < 500;
      if (!isTemporary || refusedByProxy || explanation?.code === "unwritable") throw error;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      if (!isWanted()) throw error;
    }
  }
}

/** The `bodySerializer` of a request with files. Empty fields are left out. */
export function asForm(body: object | undefined): FormData {
  const form = new FormData();
  for (const [name, given] of Object.entries(body ?? {}))
    for (const value of [given].flat()) if (value != null && value !== "") form.append(name, value);
  return form;
}

/** The parameters of an address that names a model or an index. */
export const named = (name: string) => ({ path: { name } });
