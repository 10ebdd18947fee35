import "./chat.mjs";
import "./workspace.mjs";
import "./transport.mjs";
