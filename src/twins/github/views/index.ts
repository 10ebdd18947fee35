import { conversations } from "./conversations.ts";
import { repositories } from "./repositories.ts";

export const collections = { ...conversations, ...repositories };
