// What every part of the page needs. Text from the engine only ever becomes text nodes.

export const $ = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const style = getComputedStyle(document.documentElement);
export const colour = (name) => style.getPropertyValue(`--${name ?? "text"}`);

/** A cleared canvas's context, in CSS pixels, with its width and height. */
export function surface(canvas) {
  const { clientWidth: width, clientHeight: height } = canvas;
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.lineCap = pen.lineJoin = "round";
  return [pen, width, height];
}

export function stroke(pen, points, style, width) {
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
  pen.strokeStyle = style;
  pen.lineWidth = width;
  pen.stroke();
}

export function dot(pen, [x, y], style, radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fillStyle = style;
  pen.fill();
}

/** GETs, or POSTs `body`. Throws the engine's own message. */
export async function ask(path, query, body) {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`${path}?${new URLSearchParams(given)}`, post);
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}
