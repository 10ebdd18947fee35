import { code } from "./code.ts";
import { conversations } from "./conversations.ts";
import { delivery } from "./delivery.ts";
import { repositories } from "./repositories.ts";

export const collections = { ...conversations, ...repositories, ...code, ...delivery };
