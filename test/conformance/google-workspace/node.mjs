// One process runs every check that uses the Node clients.
import "./gmail.mjs";
