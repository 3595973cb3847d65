// The anywidget module. It keeps the scene up to date from the kernel's patches, and every view paints it.

import { merge } from "./tree.js";
import { View } from "./view.js";

// A browser too old to inflate gets nothing here, and asks for the whole scene instead.
async function inflated(buffer) {
  if (!window.DecompressionStream) return null;
  return new Response(new Blob([buffer]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

export default () => {
  const views = new Set();
  const urls = new Map();
  let scene;

  return {
    initialize({ model }) {
      scene = JSON.parse(model.get("_scene"));
      const hear = async ({ edition, patch, scene: whole }, buffers) => {
        if (whole) scene = JSON.parse(whole);
        else if (edition > scene.edition) {
          patch ??= await inflated(buffers[0]);
          if (!patch || edition > scene.edition + 1) return model.send({ action: "resend" });
          scene = { edition, tree: merge(scene.tree, patch) };
        }
        views.forEach((view) => view.paint(scene.tree));
      };
      let heard = Promise.resolve();
      model.on("msg:custom", (message, buffers) => (heard = heard.then(() => hear(message, buffers)).catch(reportError)));
      // Patches sent while this module was still loading were heard by nobody.
      model.send({ action: "resend", edition: scene.edition });
      return () => urls.forEach((url) => URL.revokeObjectURL(url));
    },

    render({ model, el }) {
      // As images, the drawings can't leak styles or ids into the page, and the browser paints each only once.
      for (const [name, svg] of Object.entries(model.get("_sprites"))) {
        if (urls.has(name)) continue;
        urls.set(name, URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" })));
        new Image().src = urls.get(name);
      }
      const view = new View(el, (name) => urls.get(name), (message) => model.send(message));
      views.add(view);
      view.paint(scene.tree);
      return () => {
        view.end();
        views.delete(view);
      };
    },
  };
};
