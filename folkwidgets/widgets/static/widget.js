// The anywidget module. It keeps the scene up to date from the kernel's patches, and every view paints it.

import { merge } from "./tree.js";
import { View } from "./view.js";

export default () => {
  const views = new Set();
  const urls = new Map();
  let scene;

  return {
    initialize({ model }) {
      scene = JSON.parse(model.get("_scene"));
      model.on("msg:custom", ({ edition, patch, scene: whole }) => {
        if (whole) scene = JSON.parse(whole);
        else if (edition === scene.edition + 1) scene = { edition, tree: merge(scene.tree, patch) };
        else if (edition > scene.edition) return model.send({ action: "resend" });
        views.forEach((view) => view.paint(scene.tree));
      });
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
