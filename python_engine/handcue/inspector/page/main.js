// The page's state: the connections, which one is shown, and at what time.

import { offerActions } from "./actions.js";
import { animateGallery, fillGallery } from "./gallery.js";
import { drawHands, drawPicture, framing } from "./hands.js";
import { History } from "./history.js";
import { showLog } from "./log.js";
import { drawTimeline, timeAt } from "./timeline.js";
import { $, ask, element } from "./tools.js";

const STAGES = { untracked: "not tracked", system: "system gesture", detector: "detector only", recognizer: "recognizer awake" };
const [FRAMING_SECONDS, LEAD_SECONDS, PAINT_MS] = [4, 0.7, 33];

const clients = new Map(); // by the connection's number: its history, and its latest status while it lasts
const orbit = { yaw: 0, pitch: 0.3, floor: true };
let source, engine, shown, picked, paused, stretch, view;
let stale = true;

const redraw = () => (stale = true);
const client = (number) => clients.get(number) ?? clients.set(number, { history: new History() }).get(number);
const history = () => paused?.history ?? clients.get(shown)?.history ?? new History();

function listen() {
  source?.close();
  source = new EventSource(picked ? `/live?connection=${picked}` : "/live");
  source.onerror = () => {
    engine = undefined;
    for (const each of clients.values()) each.status = undefined;
    showConnections();
  };
  source.onmessage = ({ data }) => {
    const { status, news } = JSON.parse(data);
    if (!engine) {
      clients.clear(); // an engine that has restarted counts its connections afresh
      shown = picked = undefined;
    }
    for (const [number, items] of Object.entries(news)) client(+number).history.add(items);
    if (status) follow(status);
    stale ||= !paused && shown in news;
  };
}

/** The newest connection is shown, unless the user has picked one or paused. One that has left stays until then. */
function follow(status) {
  const first = !engine;
  engine = status;
  for (const each of clients.values()) each.status = undefined;
  for (const each of status.connections) Object.assign(client(each.number), { status: each, name: each.name });
  const newest = status.connections.at(-1)?.number ?? [...clients.keys()].at(-1);
  if (!paused && !clients.get(picked)?.status && (first || newest !== shown)) show(newest);
  for (const [number, each] of clients) if (!each.status && number !== shown) clients.delete(number);
  showConnections();
}

function show(number) {
  shown = number;
  view = undefined;
  resume();
  listGestures();
}

function showConnections() {
  const label = (number, { name = "client", status }) => `${number}: ${name}${status ? "" : " (gone)"}`;
  const options = [...clients].map(([number, each]) => new Option(label(number, each), number));
  const texts = (list) => JSON.stringify([...list].map(({ text }) => text));
  if (texts(options) !== texts($("connections").options)) $("connections").replaceChildren(...options);
  Object.assign($("connections"), { value: shown, hidden: !options.length });
  const status = clients.get(shown)?.status;
  const figures = ["frames", "pictures"].filter((kind) => status?.[kind].answered).map((kind) => {
    const { per_second, dropped, median_ms, worst_ms } = status[kind];
    const latency = median_ms === null ? "" : ` · latency ${median_ms.toFixed(2)} ms, worst ${worst_ms.toFixed(1)}`;
    return `${per_second.toFixed(0)} ${kind}/s · ${dropped} dropped${latency}`;
  });
  $("figures").textContent = engine ? figures.join("\n") || `Engine ${engine.engine} on port ${engine.port}` : "The engine has stopped.";
  $("waiting").textContent = engine ? "Waiting for hands. Press Play in Unity, or run: handcue replay FILE" : "";
}

async function listGestures() {
  if (!engine) return;
  const gestures = await (await ask("/gestures", { connection: shown })).json();
  $("taught").replaceChildren(...gestures.filter(({ taught }) => taught).map(({ name }) => new Option(name)));
  fillGallery($("gallery"), gestures, shown);
}

function pauseAt(time) {
  if (history().isEmpty) return;
  paused = { history: paused?.history ?? history().copy(), time };
  redraw();
}

function resume() {
  paused = undefined;
  choose(undefined);
}

function choose(times) {
  stretch = times;
  ["from", "to"].forEach((id, at) => ($(id).value = times ? (times[at] - history().origin).toFixed(2) : ""));
  redraw();
}

function pick(item) {
  const { start, end } = history();
  pauseAt(item.time ?? item.end);
  const over = history().event.find((each) => each.end && each.name === item.name && each.time >= item.time);
  const [from, to] = [item.start - (item.type === "miss" ? LEAD_SECONDS : 0.3), over?.time ?? (item.time ?? item.end) + 0.3];
  choose([Math.max(start, from), Math.min(end, to)]);
}

function paint() {
  const seen = history();
  const time = paused?.time ?? seen.end;
  const frames = seen.framesBetween(time - FRAMING_SECONDS, time);
  // The view eases toward the hands, so that their movement shows and the view's does not.
  const wanted = framing(frames.filter((_, at) => at % 8 === 0 || at === frames.length - 1), 0.4) ?? view;
  const offset = view && Math.hypot(...view.centre.map((value, axis) => value - wanted.centre[axis]));
  if (view && !paused && offset < view.span / 2) {
    const eased = (from, to) => from + 0.1 * (to - from);
    const turn = Math.atan2(Math.sin(wanted.heading - view.heading), Math.cos(wanted.heading - view.heading));
    const centre = view.centre.map((value, axis) => eased(value, wanted.centre[axis]));
    stale ||= Math.abs(wanted.span - view.span) + Math.abs(turn) + offset > 0.005;
    view = { centre, span: eased(view.span, wanted.span), heading: view.heading + eased(0, turn) };
  } else {
    view = wanted;
  }
  const snapshot = seen.at("snapshot", time) ?? seen.snapshot[0];
  $("camera").hidden = !snapshot;
  $("waiting").hidden = !seen.isEmpty;
  if (snapshot) drawPicture($("picture"), snapshot, redraw);
  drawHands($("hands"), frames, view, orbit);
  drawTimeline($("timeline"), seen, time, stretch);
  showLog($("log"), seen, pick);
  for (const hand of ["left", "right"]) {
    const stage = STAGES[seen.stageAt(hand, time)?.stage];
    $(`${hand}-stage`).textContent = stage ? `${hand}: ${stage}` : "";
  }
  $("pause").textContent = paused ? "Resume" : "Pause";
  $("clock").textContent = seen.isEmpty ? "" : `${(time - seen.origin).toFixed(2)} s`;
  Object.assign($("scrub"), seen.isEmpty ? { value: 0 } : { min: seen.start, max: seen.end, value: time });
}

/** Calls `move` with the press, and with each move until the release. */
function onDrag(canvas, move) {
  canvas.onpointerdown = (press) => {
    canvas.setPointerCapture(press.pointerId);
    const x = press.offsetX;
    canvas.onpointermove = (event) => move(event, x);
    move(press, x);
  };
  canvas.onpointerup = canvas.onpointercancel = () => (canvas.onpointermove = null);
}

function route() {
  const tab = location.hash === "#gallery" ? "gallery" : "live";
  for (const main of document.querySelectorAll("main")) main.hidden = main.id !== tab;
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === `#${tab}`;
  if (tab === "gallery") listGestures();
  redraw();
}

onDrag($("hands"), ({ movementX, movementY }) => {
  orbit.yaw -= movementX / 150;
  orbit.pitch = Math.max(-1.5, Math.min(1.5, orbit.pitch + movementY / 150));
  redraw();
});
onDrag($("timeline"), ({ offsetX }, pressedX) => {
  const [from, to] = [pressedX, offsetX].map((x) => timeAt($("timeline"), history(), x));
  pauseAt(to);
  choose(paused && Math.abs(offsetX - pressedX) > 3 ? [Math.min(from, to), Math.max(from, to)] : undefined);
});
$("pause").onclick = () => (paused ? resume() : pauseAt(history().end));
$("scrub").oninput = () => pauseAt(+$("scrub").value);
$("from").oninput = $("to").oninput = () => {
  const { start, end, origin } = history();
  pauseAt(paused?.time ?? end);
  stretch = [["from", start], ["to", end]].map(([id, limit]) => ($(id).value ? origin + +$(id).value : limit));
};
$("connections").onchange = () => {
  picked = +$("connections").value;
  show(picked);
  listen();
};
offerActions(() => {
  const frames = history().framesBetween(...(stretch ?? [-Infinity, Infinity]));
  return { frames, connection: shown, client: clients.get(shown)?.name ?? "" };
}, listGestures);
onhashchange = route;
onresize = redraw;

let painted = 0;
requestAnimationFrame(function tick(now) {
  requestAnimationFrame(tick);
  if (now - painted < PAINT_MS) return;
  painted = now;
  if ($("live").hidden) animateGallery(now / 1000);
  else if (stale) {
    stale = false;
    paint();
  }
});
route();
listen();
