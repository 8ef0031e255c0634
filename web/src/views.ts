// Each view: what draws it, the entry of the menu that it belongs to, and who may see it.

import type { FunctionComponent } from "preact";
import { Analyse } from "./analyse/Analyse";
import type { Role } from "./api/types";
import { Archive } from "./archive/Archive";
import { Decision } from "./archive/Decision";
import { Add } from "./models/Add";
import { Models } from "./models/Models";
import { Train } from "./models/Train";
import { Review } from "./review/Review";
import { Reviewed } from "./review/Reviewed";
import { type View, view } from "./state/address";
import { can } from "./state/session";
import { Subject } from "./subjects/Subject";
import { Subjects } from "./subjects/Subjects";

const MENU = ["analyse", "archive", "review", "subjects", "models"] as const;
export type MenuEntry = (typeof MENU)[number];

const VIEWS: Record<View, { Page: FunctionComponent; under: MenuEntry; role?: Role }> = {
  analyse: { Page: Analyse, under: "analyse", role: "predict" },
  archive: { Page: Archive, under: "archive", role: "predict" },
  decision: { Page: Decision, under: "archive", role: "predict" },
  review: { Page: Review, under: "review", role: "review" },
  reviewed: { Page: Reviewed, under: "review", role: "review" },
  subjects: { Page: Subjects, under: "subjects" },
  subject: { Page: Subject, under: "subjects" },
  models: { Page: Models, under: "models" },
  train: { Page: Train, under: "models", role: "train" },
  add: { Page: Add, under: "models", role: "train" },
};

function isAllowed(name: string): name is View {
  if (!Object.hasOwn(VIEWS, name)) return false;
  const { role } = VIEWS[name as View];
  return !role || can(role);
}

export const menu = () => MENU.filter(isAllowed);

/** The view in the address or, if it names none, the first that the user may see. */
export function currentView() {
  const name = Object.hasOwn(VIEWS, view.value) ? (view.value as View) : (menu()[0] ?? "models");
  return { name, ...VIEWS[name], allowed: isAllowed(name) };
}
