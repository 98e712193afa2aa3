/** Puts the page together. */
import { Cell } from "./model/cell.js";
import { keepLink } from "./model/link.js";
import { Model } from "./model/model.js";
import { displayPanel } from "./panels/display.js";
import { element } from "./panels/dom.js";
import { inspector } from "./panels/inspector.js";
import { legend } from "./panels/legend.js";
import { banners, connectionCard } from "./panels/notices.js";
import { profiler } from "./panels/profiler.js";
import { sandboxPanel, worldClockPanel } from "./panels/sandbox_panel.js";
import { searchBox } from "./panels/search.js";
import { attachShortcuts } from "./panels/shortcuts.js";
import { attachSteering } from "./panels/steering.js";
import { timeline } from "./panels/timeline.js";
import { topBar } from "./panels/top_bar.js";
import { transport } from "./panels/transport.js";
import { viewport } from "./panels/viewport.js";
import { zonesPanel } from "./panels/zones_panel.js";

const model = new Model();
const wantsToken = new Cell(false);
const search = searchBox(model);
const help = attachShortcuts(model, search.focus);
const sidePanels = [zonesPanel, legend, displayPanel, sandboxPanel, worldClockPanel];
keepLink(model);
attachSteering(model);

document.body.append(
  topBar(model, {
    search: search.element,
    showHelp: () => help.showModal(),
    askForToken: () => (wantsToken.value = true),
  }),
  element("aside.side-bar", ...sidePanels.map((panel) => panel(model))),
  viewport(model),
  banners(model),
  connectionCard(model, wantsToken),
  inspector(model),
  element("footer.time-bar", transport(model), timeline(model)),
  profiler(model),
  help,
);
