import type { Ui } from "../../../render/slack/en.ts";
import type { Ticket } from "../../../ticket/types/ticket.ts";
import { type FormName, forms } from "../../forms/catalogue.ts";
import type { Control } from "../blocks.ts";

/** Opens a form, and has its title for a label. */
export const formControl = (ui: Ui, { id }: Ticket, name: FormName): Control => [
  forms[name].title(ui),
  "form",
  id,
  name,
];
