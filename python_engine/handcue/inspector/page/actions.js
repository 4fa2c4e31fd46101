// Saving a stretch, and teaching from it.

import { $, ask, element } from "./tools.js";

/** Whatever a client calls itself, this is one plain file name. */
const fileName = (name) => name.replace(/[^\p{L}\p{N}_-]+/gu, "_").slice(0, 64) || "stretch";

const link = (blob, download, text) => element("a", { href: URL.createObjectURL(blob), download }, text);

async function save({ frames, client }) {
  const saved = link(await (await ask("/recording", {}, { frames })).blob(), `${fileName(client)}.csv`, "Download again");
  saved.click();
  return [element("p", {}, `Saved ${frames.length} frames as ${saved.download}.`, saved)];
}

async function teach({ frames, connection }, path) {
  if (!$("name").value.trim()) throw new Error("Type the gesture's name first.");
  const verdict = await (await ask(path, { connection }, { name: $("name").value.trim(), frames })).json();
  const file = link(new Blob([verdict.file]), `${fileName(verdict.name)}.gesture.json`, "Download its file");
  const added = path === "/take" ? "" : "Added the counter-example. ";
  return [
    element("p", {}, `${added}${verdict.summary} ${verdict.kept}`, file),
    ...verdict.warnings.map((warning) => element("p", { className: "warning" }, warning)),
  ];
}

/** `stretch` gives the chosen frames and whose they are. `done` is called after each action. */
export function offerActions(stretch, done) {
  for (const [id, action] of [["save", save], ["take", teach], ["counter-example", teach]]) {
    $(id).onclick = async () => {
      for (const old of $("outcome").querySelectorAll("a")) URL.revokeObjectURL(old.href);
      $("outcome").replaceChildren("Working…");
      $("stretch").disabled = true;
      try {
        $("outcome").replaceChildren(...(await action(stretch(), `/${id}`)));
      } catch (error) {
        $("outcome").replaceChildren(element("p", { className: "error" }, error.message));
      }
      $("stretch").disabled = false;
      done();
    };
  }
}
