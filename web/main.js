// Starts the engine, then hands each panel the app.

import { App } from "./core/app.js";
import { startEngine } from "./core/engine.js";
import { mountLayout } from "./core/layout.js";
import { notify } from "./core/notices.js";
import { recoverFromTraps } from "./core/recovery.js";
import { Runner } from "./core/runner.js";
import { followTheme } from "./core/theme.js";
import { mountEditor } from "./editor/editor.js";
import { mountExperiments } from "./experiments/experiments.js";
import { mountLessons } from "./lessons/lessons.js";
import { mountBrief } from "./play/brief.js";
import { mountDetails } from "./play/details.js";
import { mountSettings } from "./play/settings.js";
import { mountTransport } from "./play/transport.js";
import { mountWorld } from "./play/world.js";
import { followAddress } from "./sharing/address.js";
import { Drafts } from "./sharing/drafts.js";
import { mountOpen } from "./sharing/open.js";
import { mountSave } from "./sharing/save.js";
import { mountShare } from "./sharing/share.js";

function mount() {
  const app = new App();
  const runner = new Runner(app);
  const drafts = new Drafts(app);
  followTheme(() => app.refresh());
  recoverFromTraps(app, runner);
  mountLayout(app);
  mountBrief(app, runner);
  mountWorld(app, runner);
  mountTransport(app, runner);
  mountEditor(app, runner);
  mountSettings(app, mountExperiments(app));
  mountDetails(app, runner);
  mountShare(app);
  mountSave(app);
  mountOpen(app, drafts, mountLessons(app, runner));
  app.emit("world", "replaced");
  followAddress(app, drafts);
}

startEngine().then(mount, (error) => {
  const advice = "It needs WebAssembly, and Chrome 111, Firefox 121 or Safari 16.4, or later.";
  notify(`Animat Lab cannot start in this browser. ${advice} (${error})`, { isFault: true });
});
