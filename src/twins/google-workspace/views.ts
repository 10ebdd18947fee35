import { calendarCollections } from "./calendar/views.ts";
import { driveCollections } from "./drive/views.ts";
import { gmailCollections } from "./gmail/views.ts";
import { sheetCollections } from "./sheets/views.ts";

export const collections = { ...gmailCollections, ...driveCollections, ...calendarCollections, ...sheetCollections };
