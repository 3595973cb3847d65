// The anywidget module. It keeps the scene up to date from the kernel's patches, and every view paints it.

import { download } from "./files.js";
import { dropWish, keepPublished, serveLinks, wishInLink } from "./links.js";
import { Memory } from "./memory.js";
import { Outbox } from "./outbox.js";
import { serveProgress } from "./progress.js";
import { stillAsImage } from "./still.js";
import { putOwnStylesLast, styleShadowRoot } from "./styles.js";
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
  let scene, memory, memoryName, outbox, keepProgress;
  let recalling = false;
  let wish = null;

  const paint = () => recalling || views.forEach((view) => view.paint(scene.tree));
  const stillMine = () => {
    if (!memory || memory.mine) return true;
    tell("taken");
    return false;
  };
  // Widgets that follow one memory, as a lesson's steps do, hear of it through the document.
  const tell = (what) => document.dispatchEvent(new CustomEvent(`folkwidgets:${what} ${memoryName}`));

  return {
    initialize({ model }) {
      scene = JSON.parse(model.get("_scene"));
      const hear = async ({ edition, patch, scene: whole, keep, kept, recalled, file, go, answered, forget, published, progress }, buffers) => {
        if (answered) {
          outbox.answered(answered);
          return views.forEach((view) => view.typing.show());
        }
        if (forget) return outbox.forget();
        if (published) return keepPublished(published);
        if (progress) return keepProgress(progress);
        if (go) return location.assign(go);
        if (file?.still) return download(file, await stillAsImage(new TextDecoder().decode(buffers[0])));
        if (file) return download(file, buffers[0]);
        if (whole) {
          scene = JSON.parse(whole);
          if (recalled) {
            dropWish(wishes, wish);
            recalling = false;
            tell("back");
          }
          if (kept && !recalling) memory.replace(kept);
        } else if (edition > scene.edition && !recalling) {
          // Before any wait, since another widget is about to take the same text out of the outbox.
          if (keep && edition === scene.edition + 1) memory.change(keep);
          patch ??= await inflated(buffers[0]);
          if (!patch || edition > scene.edition + 1) return model.send({ action: "resend" });
          scene = { edition, tree: merge(scene.tree, patch) };
        }
        if (stillMine()) paint();
      };
      let heard = Promise.resolve();
      model.on("msg:custom", (message, buffers) => (heard = heard.then(() => hear(message, buffers)).catch(reportError)));

      const { name, follows, wishes, links } = model.get("_memory");
      const listening = new AbortController();
      const on = (what, handle) =>
        document.addEventListener(`folkwidgets:${what} ${memoryName}`, handle, { signal: listening.signal });
      memoryName = name ?? follows;
      const offers = (message) => !recalling && [...views].some((view) => view.offers(message));
      outbox = new Outbox(memoryName, (message) => model.send({ ...message, move: scene.tree[":move"] }), offers);
      // Whoever asks can learn, through `detail`, when the kernel has answered it all.
      const flush = ({ detail }) => {
        outbox.flush();
        detail?.push(() => outbox.settled);
      };
      document.addEventListener("folkwidgets:flush", flush, { signal: listening.signal });
      document.addEventListener("visibilitychange", flush, { signal: listening.signal });
      on("taken", () => views.forEach((view) => view.giveWay()));
      on("back", () => {
        views.forEach((view) => view.startAfresh());
        paint();
      });
      if (links) serveLinks((message) => model.send(message), listening.signal);
      if (model.get("_memory").progress) keepProgress = serveProgress((message) => model.send(message), listening.signal);
      if (name) {
        memory = new Memory(name, () => model.send({ action: "unkept" }));
        const recall = (kept) => {
          recalling = true;
          wish = wishInLink(wishes);
          model.send({ action: "recall", kept, wish });
        };
        recall(memory.claim());
        on("wanted", () => recall(memory.claim()));
        // While this tab is the one that writes, Python's work is at least as new as the browser's.
        const follow = () => {
          if (wishInLink(wishes) === null) return;
          document.dispatchEvent(new CustomEvent("folkwidgets:flush"));
          recall(memory.mine ? null : memory.claim());
        };
        addEventListener("hashchange", follow, { signal: listening.signal });
        addEventListener("storage", stillMine, { signal: listening.signal });
      } else {
        // Patches sent while this module was still loading were heard by nobody.
        model.send({ action: "resend", edition: scene.edition });
      }
      return () => {
        listening.abort();
        outbox?.end();
        urls.forEach((url) => URL.revokeObjectURL(url));
      };
    },

    render({ model, el }) {
      putOwnStylesLast(model.get("_css"));
      // As images, the drawings can't leak styles or ids into the page, and the browser paints each only once.
      for (const [name, svg] of Object.entries(model.get("_sprites"))) {
        if (urls.has(name)) continue;
        urls.set(name, URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" })));
        new Image().src = urls.get(name);
      }
      const post = (message, buffers) => {
        // What was typed in any widget goes first, so that a download has it.
        document.dispatchEvent(new CustomEvent("folkwidgets:flush"));
        if (message.action === "recall") tell("wanted");
        else if (view.insistsOn(message.action)) outbox.post(message);
        else if (stillMine()) model.send(message, undefined, buffers);
      };
      const view = new View(el, (name) => urls.get(name), post, outbox);
      styleShadowRoot(el, model.get("_css"), view.listening.signal);
      views.add(view);
      if (!recalling) view.paint(scene.tree);
      return () => {
        view.end();
        views.delete(view);
      };
    },
  };
};
