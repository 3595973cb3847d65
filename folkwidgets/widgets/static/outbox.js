// Messages that must not be lost. Each is kept in the browser until the kernel has answered it, and is sent again till
// then, after a reload too. Its token lets the kernel count it once.

const RESEND_MS = 3000;
const MOST = 500;

export class Outbox {
  // `offers` says whether this widget is the one that would take a message.
  constructor(name, send, offers) {
    this.key = `folkwidgets outbox ${name}`;
    this.send = send;
    this.offers = offers;
    this.sent = new Map();
    this.timer = setInterval(() => this.resend(), RESEND_MS / 3);
  }

  // With no storage, an entry is still sent once.
  get waiting() {
    try {
      return JSON.parse(localStorage.getItem(this.key)) ?? [];
    } catch {
      return [];
    }
  }

  set waiting(messages) {
    try {
      if (messages.length) localStorage.setItem(this.key, JSON.stringify(messages.slice(-MOST)));
      else localStorage.removeItem(this.key);
    } catch {}
  }

  post(message) {
    const token = crypto.getRandomValues(new Uint32Array(3)).join("-");
    this.waiting = [...this.waiting, { ...message, token }];
    this.deliver({ ...message, token });
  }

  deliver(message) {
    this.sent.set(message.token, Date.now());
    this.send(message);
  }

  resend() {
    for (const message of this.waiting) {
      if (Date.now() - (this.sent.get(message.token) ?? 0) > RESEND_MS && this.offers(message)) this.deliver(message);
    }
  }

  answered(token) {
    this.sent.delete(token);
    this.waiting = this.waiting.filter((message) => message.token !== token);
  }

  end() {
    clearInterval(this.timer);
  }
}
