// The anywidget module. It keeps the scene up to date from the kernel's patches, and every view paints it.

import { download } from "./files.js";
import { Memory } from "./memory.js";
import { merge } from "./tree.js";
import { View } from "./view.js";

// A browser too old to inflate gets nothing here, and asks for the whole scene instead.
async function inflated(buffer) {
  if (!window.DecompressionStream) return null;
  return new Response(new Blob([buffer]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

// What a link asks for after its #. It is taken off the address, so that a reload doesn't ask again.
function askedFor(wishes) {
  const wish = location.hash.slice(1);
  if (!wishes.includes(wish)) return null;
  history.replaceState(history.state, "", location.pathname + location.search);
  return wish;
}

export default () => {
  const views = new Set();
  const urls = new Map();
  let scene, memory, recall;
  let recalling = false;

  const paint = () => recalling || views.forEach((view) => view.paint(scene.tree));
  const stillMine = () => {
    if (!memory || memory.mine) return true;
    views.forEach((view) => view.giveWay());
    return false;
  };

  return {
    initialize({ model }) {
      scene = JSON.parse(model.get("_scene"));
      const hear = async ({ edition, patch, scene: whole, keep, kept, recalled, file }, buffers) => {
        if (file) return download(file, buffers[0]);
        if (whole) {
          scene = JSON.parse(whole);
          if (recalled) {
            recalling = false;
            views.forEach((view) => view.startAfresh());
          }
          if (kept && !recalling) memory.replace(kept);
        } else if (edition > scene.edition && !recalling) {
          patch ??= await inflated(buffers[0]);
          if (!patch || edition > scene.edition + 1) return model.send({ action: "resend" });
          scene = { edition, tree: merge(scene.tree, patch) };
          if (keep) memory.change(keep);
        }
        if (stillMine()) paint();
      };
      let heard = Promise.resolve();
      model.on("msg:custom", (message, buffers) => (heard = heard.then(() => hear(message, buffers)).catch(reportError)));

      const { name, wishes } = model.get("_memory");
      if (name) {
        memory = new Memory(name, () => model.send({ action: "unkept" }));
        recall = () => {
          recalling = true;
          model.send({ action: "recall", kept: memory.claim(), wish: askedFor(wishes) });
        };
        recall();
        addEventListener("storage", stillMine);
      } else {
        // Patches sent while this module was still loading were heard by nobody.
        model.send({ action: "resend", edition: scene.edition });
      }
      return () => {
        removeEventListener("storage", stillMine);
        urls.forEach((url) => URL.revokeObjectURL(url));
      };
    },

    render({ model, el }) {
      // As images, the drawings can't leak styles or ids into the page, and the browser paints each only once.
      for (const [name, svg] of Object.entries(model.get("_sprites"))) {
        if (urls.has(name)) continue;
        urls.set(name, URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" })));
        new Image().src = urls.get(name);
      }
      const post = (message, buffers) => {
        if (message.action === "recall") recall();
        else if (stillMine()) model.send(message, undefined, buffers);
      };
      const view = new View(el, (name) => urls.get(name), post);
      views.add(view);
      if (!recalling) view.paint(scene.tree);
      return () => {
        view.end();
        views.delete(view);
      };
    },
  };
};
