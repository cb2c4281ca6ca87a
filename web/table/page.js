// Starts an exported page.
import { openTable } from "./table.js";

const parcel = JSON.parse(document.getElementById("parcel")?.textContent ?? "null");
openTable(/** @type {HTMLElement} */ (document.querySelector("main")), parcel);
