// Every gesture, performed over and over. An example is fetched when its card comes into view.

import { drawHands, framing } from "./hands.js";
import { ask, element } from "./tools.js";

const PAUSE_SECONDS = 0.4;
const cards = new Map();

const onlooker = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    const card = cards.get(target);
    if (card) card.visible = isIntersecting;
    if (card && isIntersecting) card.loading ??= load(target, card);
  }
});

async function load(canvas, card) {
  card.frames = await (await ask("/example", card.query)).json();
  card.view = framing(card.frames, 0.25);
  canvas.ariaBusy = "false";
}

export function fillGallery(gallery, gestures, connection) {
  onlooker.disconnect();
  cards.clear();
  gallery.replaceChildren();
  for (const { name, caption } of gestures) {
    const canvas = element("canvas", { role: "img", ariaLabel: name, ariaBusy: "true" });
    const words = element("figcaption", {}, element("b", {}, name), element("small", {}, caption));
    gallery.append(element("figure", { className: "panel" }, canvas, words));
    cards.set(canvas, { query: { name, connection } });
    onlooker.observe(canvas);
  }
}

export function animateGallery(seconds) {
  for (const [canvas, { visible, frames, view }] of cards) {
    if (!visible || !view) continue;
    const time = seconds % (frames.at(-1).time + PAUSE_SECONDS);
    drawHands(canvas, frames.filter((frame) => frame.time <= time), view, { trail: 1.6 });
  }
}
