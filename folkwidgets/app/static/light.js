// Stands in for Voila's front end on a page that shows only our canvases: it joins each to the kernel. See light.py.

const PROTOCOL = "v1.kernel.websocket.jupyter.org";
const VIEW = "application/vnd.jupyter.widget-view+json";
const ASK_AGAIN_MS = 1000;

// A frame is a count, that many offsets, and the parts between them: the channel, four JSON texts, then any buffers.
function pack(texts, buffers) {
  const parts = [...texts.map((text) => new TextEncoder().encode(text)), ...buffers.map((each) => new Uint8Array(each))];
  const starts = [8 * (parts.length + 2)];
  for (const part of parts) starts.push(starts.at(-1) + part.length);
  const frame = new Uint8Array(starts.at(-1));
  [starts.length, ...starts].forEach((number, at) => new DataView(frame.buffer).setUint32(8 * at, number, true));
  parts.forEach((part, at) => frame.set(part, starts[at]));
  return frame;
}

function unpack(frame) {
  const number = (at) => new DataView(frame).getUint32(8 * at, true);
  const part = (_, at) => new DataView(frame, number(at + 1), number(at + 2) - number(at + 1));
  const parts = Array.from({ length: number(0) - 1 }, part);
  const [header, parent, , content] = parts.slice(1, 5).map((each) => JSON.parse(new TextDecoder().decode(each)));
  return { type: header.msg_type, parent, content, buffers: parts.slice(5) };
}

// connection.js watches the socket, and deals with its end.
class Kernel {
  constructor({ baseUrl, kernelId }) {
    // Short, because the kernel repeats a message's header in each of its answers.
    this.session = Math.random().toString(36).slice(2, 10);
    this.sent = 0;
    this.listeners = new Map();
    const address = `${location.origin.replace("http", "ws")}${baseUrl}api/kernels/${kernelId}/channels`;
    this.socket = new WebSocket(`${address}?session_id=${this.session}`, PROTOCOL);
    this.socket.binaryType = "arraybuffer";
    this.socket.addEventListener("message", ({ data }) => typeof data === "string" || this.hear(unpack(data)));
    this.opened = new Promise((resolve) => this.socket.addEventListener("open", resolve));
  }

  hear({ type, parent, content, buffers }) {
    if (type === "comm_msg" && content.data.method === "custom") {
      this.listeners.get(content.comm_id)?.(content.data.content, buffers);
    } else if (type === "status" && content.execution_state === "idle" && parent.session === this.session) {
      this.onIdle?.(Number(parent.msg_id.split("-")[1]));
    }
  }

  send(msg_type, content, buffers = []) {
    if (this.socket.readyState !== WebSocket.OPEN) return;
    const { session } = this;
    const header = { msg_id: `${session}-${++this.sent}`, msg_type, session, username: "", date: new Date(), version: "5.3" };
    this.socket.send(pack(["shell", ...[header, {}, {}, content].map((part) => JSON.stringify(part))], buffers));
  }

  // Waits till the kernel has dealt with message number `count`. A new socket may miss the first answers, so it asks on.
  async reached(count) {
    const ask = () => this.send("comm_info_request", { target_name: "none" });
    if (count > this.sent) ask();
    const asking = setInterval(ask, ASK_AGAIN_MS);
    await new Promise((resolve) => (this.onIdle = (answered) => answered >= count && resolve()));
    clearInterval(asking);
  }

  // As much of anywidget's model as widget.js uses.
  model(comm_id, state) {
    return {
      get: (name) => state[name],
      on: (_custom, listener) => this.listeners.set(comm_id, listener),
      send: (content, _callbacks, buffers) => this.send("comm_msg", { comm_id, data: { method: "custom", content } }, buffers),
    };
  }
}

const read = (script) => JSON.parse(script.textContent);
const { canvases, sprites: spritesAddress } = read(document.getElementById("page-canvases"));
const kernel = new Kernel(read(document.getElementById("jupyter-config-data")));

async function start() {
  const [sprites, modules] = await Promise.all([
    fetch(spritesAddress).then((answer) => answer.json()),
    Promise.all(canvases.map(({ script }) => import(script))),
    kernel.opened.then(() => kernel.reached(1)),
  ]);
  const widgets = new Map();
  canvases.forEach(({ id, state, sprites: names }, at) => {
    const model = kernel.model(id, { ...state, _sprites: Object.fromEntries(names.map((name) => [name, sprites[name]])) });
    const widget = modules[at].default();
    widget.initialize({ model });
    widgets.set(id, (el) => widget.render({ model, el }));
  });
  // The page holds each scene as it first was, and each widget has just asked for today's.
  if (widgets.size) await kernel.reached(kernel.sent);
  for (const output of document.querySelectorAll(".page-widget")) {
    const el = output.appendChild(document.createElement("div")).appendChild(document.createElement("div"));
    widgets.get(read(output.querySelector("script")).data[VIEW].model_id)(el);
  }
}

start();
