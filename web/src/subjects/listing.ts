// A model's subjects, as the service lists them.

import { api, call } from "../api/client";
import type { Api, Model } from "../api/types";
import { load } from "../state/resources";
import { can, models } from "../state/session";

export type Listed = Api["ListedSubject"];

export const subjectModels = () => models().filter((model) => model.task === "subjects");

export const isEditable = (model: Model) => model.review && can("review");

export const loadSubjects = ({ name }: Model) =>
  load(["subjects", name], () =>
    call(api.GET("/v1/subjects", { params: { query: { model: name } } })),
  );
