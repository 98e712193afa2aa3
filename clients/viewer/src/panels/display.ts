/** Chooses what the scene shows: its surfaces and landmarks, the floor cut and the heat map. */
import { whenever } from "../model/cell.js";
import type { Model } from "../model/model.js";
import { css, heatColour, heatRange, seriesColour } from "../model/palette.js";
import { amount } from "../model/wording.js";
import { tagsOf } from "../scene/landmarks.js";
import { element, refill, styled } from "./dom.js";
import { checkbox, dropdown, note, offer, section, swatch } from "./widgets.js";

export function displayPanel(model: Model): HTMLElement {
  const { options, scenery } = model;
  const tags = element("div.key");
  whenever([scenery.landmarks, options.showsPoints], () => {
    const names = tagsOf(scenery.landmarks.value?.points ?? []);
    const rows = names.map((name, at) =>
      element("span", swatch(seriesColour(at)), name || "point"),
    );
    refill(tags, ...(rows.length > 0 ? rows : ["No tactical points near here."]));
    tags.hidden = !options.showsPoints.value;
  });
  const toggles = element(
    "div.toggles",
    checkbox("Level", options.showsLevel),
    checkbox("Doors, links", options.showsFixtures),
    checkbox("Navmesh", options.showsNavmesh),
    checkbox("Tactical points", options.showsPoints),
  );
  return section("Display", toggles, tags, floorCut(model), ...heatMap(model));
}

function floorCut({ options, feed }: Model): HTMLElement {
  const slider = element("input", { type: "range", step: 0.25, "aria-label": "Floor cut" });
  const reading = element("span.number");
  slider.addEventListener("input", () => {
    options.cut.value = slider.value === slider.max ? Infinity : slider.valueAsNumber;
  });
  whenever([feed.info, options.cut], () => {
    const { low, high } = feed.info.value?.bounds ?? {};
    const cut = options.cut.value;
    slider.min = String(Math.floor(low?.y ?? 0));
    slider.max = String(Math.ceil(high?.y ?? 0) + 1);
    slider.value = Number.isFinite(cut) ? String(cut) : slider.max;
    reading.textContent = Number.isFinite(cut) ? `${cut} m` : "off";
  });
  return element("div.field", element("span", "Floor cut"), slider, reading);
}

function heatMap({ options, feed }: Model): HTMLElement[] {
  const picker = dropdown("Heat map", (name) => (options.heat.value = name));
  const scale = element("div.heat-scale");
  whenever([feed.info, options.heat], () => {
    const layers = feed.info.value?.layers ?? [];
    offer(picker, ["", ...layers], options.heat.value, (name) => name || "None");
    picker.disabled = layers.length === 0 && options.heat.value === "";
    picker.title = picker.disabled ? "This world has no layers of influence." : "";
  });
  whenever([feed.layer], () => {
    const layer = feed.layer.value;
    const { low, high, greatest } = heatRange(layer?.value ?? []);
    scale.hidden = !layer;
    if (low === high) {
      refill(scale, note("It is 0 everywhere."));
      return;
    }
    const stops = Array.from({ length: 13 }, (_, step) => low + ((high - low) * step) / 12);
    const ramp = stops.map((value) => css(heatColour(value / greatest))).join();
    const bar = styled(element("i"), { background: `linear-gradient(to right, ${ramp})` });
    const ends = [low, (low + high) / 2, high].map((value) => element("span", amount(value)));
    refill(scale, bar, element("div", ...ends));
  });
  return [element("div.field", element("span", "Heat map"), picker), scale];
}
