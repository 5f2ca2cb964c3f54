// Starts the engine, and only then the rest, whose modules read its constants as they load.

import { startEngine } from "./core/engine.js";
import { notify } from "./core/notices.js";

// A trap while the page is mounted is left unhandled, for `recovery.js`.
startEngine().then(
  () => import("./mount.js"),
  (error) => {
    document.body.classList.remove("starting");
    const advice = "It needs WebAssembly, and Chrome 111, Firefox 121 or Safari 16.4, or later.";
    notify(`Animat Lab cannot start in this browser. ${advice} (${error})`, { isFault: true });
  },
);
