// The list of events and near misses, newest first.

import { element } from "./tools.js";

const rows = new WeakMap();

function wording(item) {
  if (item.type === "miss") return [item.name ?? "", item.text];
  if (item.kind === "gesture") return [item.name, `fired, confidence ${item.confidence.toFixed(2)}`];
  const turned = item.kind === "rotate" && item.phase !== "started";
  const how = turned ? ` at ${item.angle.toFixed(0)}°, scale ${item.scale.toFixed(2)}` : "";
  return [item.kind, `${item.name} ${item.phase}${how}`];
}

const when = (item) => item.time ?? item.start;

/** A click on a row calls `pick` with its item. */
export function showLog(list, history, pick) {
  const told = ({ kind, phase }) => (kind === "gesture" ? phase === "performed" : phase !== "updated");
  const items = [...history.event.filter(told), ...history.miss].sort((a, b) => when(b) - when(a));
  for (const item of items.filter((each) => !rows.has(each))) {
    const [name, text] = wording(item);
    const button = element(
      "button",
      { onclick: () => pick(item) },
      element("time", {}, `${(when(item) - history.origin).toFixed(2)} s`),
      element("span", { className: `hand ${item.hand}` }, item.hand ?? ""),
      element("span", { className: "what" }, element("b", {}, name), " ", text),
    );
    rows.set(item, element("li", { className: item.type }, button));
  }
  const wanted = items.map((item) => rows.get(item));
  // Rows that stay are left in place, or a click that spans an update would be lost.
  for (const row of [...list.children].filter((each) => !wanted.includes(each))) row.remove();
  wanted.forEach((row, at) => list.children[at] === row || list.insertBefore(row, list.children[at] ?? null));
}
