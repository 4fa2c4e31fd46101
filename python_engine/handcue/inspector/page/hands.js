// Hands in 3D, and landmarks over a camera's picture.

import { colour, dot, stroke, surface } from "./tools.js";

const SIDES = ["left", "right"];
// In OpenXR's joints, without the metacarpals, which a tracker may leave out.
const [WRIST, INDEX_TIP, PALM] = [1, 10, [1, 3, 7, 12, 17, 22, 1]];
const FINGERS = [[3, 4, 5], ...[7, 12, 17, 22].map((at) => [at, at + 1, at + 2, at + 3])];
const JOINTS = [WRIST, ...FINGERS.flat()];
// In MediaPipe's landmarks.
const CHAINS = [[0, 5, 9, 13, 17, 0], [0, 1, 2, 3, 4], ...[5, 9, 13, 17].map((at) => [at, at + 1, at + 2, at + 3])];

const unpacked = new WeakMap();

function floats(frame, key) {
  if (!unpacked.has(frame)) unpacked.set(frame, {});
  const unpack = () => new Float32Array(Uint8Array.from(atob(frame[key]), (c) => c.charCodeAt(0)).buffer);
  return frame[key] && (unpacked.get(frame)[key] ??= unpack());
}

const joint = (hand, at) => [hand[3 * at], hand[3 * at + 1], hand[3 * at + 2]];

/** A view from behind the user that holds the hands of all these frames, at least `least` metres across. */
export function framing(frames, least) {
  const hands = frames.flatMap((frame) => SIDES.map((side) => floats(frame, side))).filter(Boolean);
  if (!hands.length) return undefined;
  const [low, high] = [Array(3).fill(Infinity), Array(3).fill(-Infinity)];
  for (const hand of hands) {
    for (const at of JOINTS) {
      joint(hand, at).forEach((value, axis) => {
        low[axis] = Math.min(low[axis], value);
        high[axis] = Math.max(high[axis], value);
      });
    }
  }
  const [, , , x, y, z, w] = floats(frames.at(-1), "head") ?? [0, 0, 0, 0, 0, 0, 1];
  return {
    centre: low.map((value, axis) => (value + high[axis]) / 2),
    span: Math.max(least, 1.3 * Math.max(...low.map((value, axis) => high[axis] - value))),
    heading: Math.atan2(2 * (w * y - x * z), w * w + x * x - y * y - z * z) || 0,
  };
}

/** Draws the last of `frames`, with the index fingertips' trails over `trail` seconds. */
export function drawHands(canvas, frames, view, { yaw = 0, pitch = 0.2, floor = false, trail = 0.7 } = {}) {
  const [pen, width, height] = surface(canvas);
  const frame = frames.at(-1);
  if (!frame || !view) return;
  const scale = Math.min(width, height) / view.span;
  const [cos, sin] = [Math.cos(view.heading + yaw), Math.sin(view.heading + yaw)];
  const project = (point) => {
    const [x, y, z] = point.map((value, axis) => value - view.centre[axis]);
    const [across, near] = [x * cos - z * sin, x * sin + z * cos];
    const up = y * Math.cos(pitch) - near * Math.sin(pitch);
    const depth = y * Math.sin(pitch) + near * Math.cos(pitch);
    const size = scale / Math.max(0.2, 1 - depth / (3 * view.span));
    return [width / 2 + across * size, height / 2 - up * size, size];
  };

  const reach = view.span / 2;
  for (let line = -reach; floor && line < 1.01 * reach; line += reach / 4) {
    const ground = (x, z) => project([view.centre[0] + x, view.centre[1] - 0.8 * reach, view.centre[2] + z]);
    stroke(pen, [ground(line, -reach), ground(line, reach)], colour("line"), 1);
    stroke(pen, [ground(-reach, line), ground(reach, line)], colour("line"), 1);
  }
  for (const side of SIDES.filter((each) => frame[each])) {
    const place = (at) => project(joint(floats(frame, side), at));
    const recent = frames.filter((each) => each[side] && each.time > frame.time - trail);
    stroke(pen, recent.map((each) => project(joint(floats(each, side), INDEX_TIP))), `${colour(side)}55`, 2);
    const thickness = Math.max(2, 0.008 * place(WRIST)[2]);
    stroke(pen, PALM.map(place), `${colour(side)}aa`, thickness / 2);
    pen.fillStyle = `${colour(side)}33`;
    pen.fill();
    for (const finger of FINGERS) stroke(pen, finger.map(place), colour(side), thickness);
    for (const at of JOINTS) dot(pen, place(at), colour("text"), 0.4 * thickness);
  }
}

const shown = {};

/** `redraw` is called once a new picture has been decoded. Until then the last one stays. */
export function drawPicture(canvas, snapshot, redraw) {
  if (shown.wanted !== snapshot) {
    const image = Object.assign(new Image(), { src: `data:image/jpeg;base64,${snapshot.jpeg}` });
    shown.wanted = snapshot;
    image.onload = () => {
      Object.assign(shown, { image, landmarks: snapshot.landmarks });
      redraw();
    };
  }
  const [pen, width, height] = surface(canvas);
  const { image, landmarks } = shown;
  if (!image) return;
  const scale = Math.min(width / image.width, height / image.height);
  pen.translate((width - scale * image.width) / 2, (height - scale * image.height) / 2);
  pen.drawImage(image, 0, 0, scale * image.width, scale * image.height);
  for (const [side, pixels] of Object.entries(landmarks)) {
    const points = pixels.map(([x, y]) => [scale * x, scale * y]);
    for (const chain of CHAINS) stroke(pen, chain.map((at) => points[at]), colour(side), 2);
    for (const point of points) dot(pen, point, "white", 2);
  }
}
