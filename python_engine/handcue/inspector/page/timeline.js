// The stages, and each gesture's confidence against its threshold, over time.

import { colour, dot, stroke, surface } from "./tools.js";

const [LABELS, MARGIN, STRIP, AXIS, LANE] = [120, 12, 16, 20, [26, 56]];
const [SHORTEST_SECONDS, LULL_SECONDS] = [10, 0.1];
const NEAR = 0.4; // of the threshold, as in explaining/investigator.py

const seconds = (history) => Math.max(SHORTEST_SECONDS, history.end - history.start);

export function timeAt(canvas, history, x) {
  const time = history.start + ((x - LABELS) / (canvas.clientWidth - LABELS - MARGIN)) * seconds(history);
  return Math.min(history.end, Math.max(history.start, time));
}

/** For each gesture that stirred: its threshold, and its curves, each a hand's unbroken run of readings. */
function lanesOf(history) {
  const lanes = new Map();
  const lane = (name) => lanes.get(name) ?? lanes.set(name, { curves: [], marks: [] }).get(name);
  for (const { time, hand, threshold, scores } of history.reading) {
    for (const [name, [confidence]] of Object.entries(scores)) {
      const each = Object.assign(lane(name), { threshold });
      const curve = each.curves.findLast((other) => other.hand === hand);
      if (curve && time - curve.points.at(-1)[0] < LULL_SECONDS) curve.points.push([time, confidence]);
      else each.curves.push({ hand, points: [[time, confidence]] });
      each.stirred ||= confidence >= NEAR * threshold;
    }
  }
  const fired = history.event.filter(({ phase }) => phase === "performed");
  for (const mark of [...fired, ...history.miss.filter(({ name }) => name !== null)]) lane(mark.name).marks.push(mark);
  return [...lanes].filter(([, each]) => each.stirred || each.marks.length).sort(([a], [b]) => a.localeCompare(b));
}

export function drawTimeline(canvas, history, time, stretch) {
  const lanes = lanesOf(history);
  const top = AXIS + 3 * STRIP + 4;
  const room = canvas.parentElement.clientHeight;
  const pitch = Math.min(LANE[1], Math.max(LANE[0], Math.floor((room - top) / lanes.length)));
  canvas.style.height = `${Math.max(room, top + pitch * lanes.length)}px`;
  const [pen, width, height] = surface(canvas);
  if (history.isEmpty) return;
  const x = (at) => LABELS + (Math.max(0, at - history.start) / seconds(history)) * (width - LABELS - MARGIN);
  const write = (text, left, y, style, align = "left") => {
    Object.assign(pen, { fillStyle: colour(style), textAlign: align, textBaseline: "middle", font: "12px system-ui" });
    pen.fillText(text.length > 17 ? `${text.slice(0, 16)}…` : text, left, y, LABELS - 8);
  };
  const bar = (from, to, row, style, thickness = STRIP - 6) => {
    pen.fillStyle = colour(style);
    pen.fillRect(x(from), AXIS + row * STRIP + 3, Math.max(1, x(to) - x(from)), thickness);
  };

  const step = (seconds(history) / width > 0.03 && 5) || (seconds(history) > 15 ? 2 : 1);
  for (let tick = Math.ceil(history.start / step) * step; x(tick) <= width - MARGIN; tick += step) {
    stroke(pen, [[x(tick), AXIS - 3], [x(tick), height]], colour("line"), 1);
    write(`${Math.round(tick - history.origin)}`, x(tick), 8, "faint", "center");
  }
  ["left", "right"].forEach((hand, row) => {
    write(`${hand} hand`, 0, AXIS + (row + 0.5) * STRIP, hand);
    history.stage.filter((each) => each.hand === hand).forEach((change, at, changes) => {
      if (change.stage !== "untracked") bar(change.time, changes[at + 1]?.time ?? history.end, row, change.stage);
    });
  });
  write("grabs", 0, AXIS + 2.5 * STRIP, "faint");
  const grabs = new Map(history.event.filter(({ kind }) => kind === "grab").map((each) => [each.hand + each.start, each]));
  for (const grab of grabs.values()) bar(grab.start, grab.time, grab.hand === "left" ? 2 : 2.35, grab.hand, 5);

  lanes.forEach(([name, { threshold, curves, marks }], row) => {
    const y = (confidence) => top + (row + 1) * pitch - 1 - confidence * (pitch - 8);
    const level = (confidence) => [[LABELS, y(confidence)], [width - MARGIN, y(confidence)]];
    write(name, 0, y(0.5), "text");
    stroke(pen, level(0), colour("line"), 1);
    pen.setLineDash([3, 5]);
    if (threshold) stroke(pen, level(threshold), `${colour("faint")}88`, 1);
    pen.setLineDash([]);
    for (const { hand, points } of curves) {
      const closed = [[points[0][0], 0], ...points, [points.at(-1)[0], 0]];
      stroke(pen, closed.map(([at, confidence]) => [x(at), y(confidence)]), colour(hand), 1.5);
      pen.fillStyle = `${colour(hand)}33`;
      pen.fill();
    }
    for (const mark of marks) {
      if (mark.type === "event") {
        dot(pen, [x(mark.time), y(mark.confidence)], colour("text"), 4);
        continue;
      }
      const [left, up] = [x((mark.start + mark.end) / 2), y(mark.peak ?? 0.5)];
      for (const slope of [4, -4]) stroke(pen, [[left - 4, up - slope], [left + 4, up + slope]], colour("miss"), 2);
    }
  });

  if (stretch) {
    pen.fillStyle = `${colour("text")}22`;
    pen.fillRect(x(stretch[0]), AXIS, x(stretch[1]) - x(stretch[0]), height);
  }
  stroke(pen, [[x(time), AXIS - 3], [x(time), height]], colour("text"), 1);
}
