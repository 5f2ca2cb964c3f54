// Hands each panel the app.

import { App } from "./core/app.js";
import { mountLayout } from "./core/layout.js";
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
import { mountOpen } from "./sharing/open.js";
import { mountSave } from "./sharing/save.js";
import { mountShare } from "./sharing/share.js";
import { followOtherTabs } from "./work/other-tabs.js";
import { mountViewingBar } from "./work/viewing-bar.js";

const app = new App();
const runner = new Runner(app);
followTheme(() => app.refresh());
recoverFromTraps(app);
mountLayout(app);
mountViewingBar(app);
mountBrief(app, runner);
mountWorld(app, runner);
mountTransport(app, runner);
mountEditor(app, runner);
mountSettings(app, mountExperiments(app));
mountDetails(app, runner);
mountShare(app);
mountSave(app);
mountOpen(app, runner, mountLessons(app));
followOtherTabs(app);
followAddress(app);
