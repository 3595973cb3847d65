// Messages that must not be lost. Each is kept in the browser until the kernel has answered it, and is sent again till
// then, after a reload too. Its token lets the kernel count it once.

import { storeMakingRoom } from "./storage.js";

const RESEND_MS = 3000;
const MOST = 500;

const sameBox = (a, b) => a.action === b.action && a.about === b.about && a.field === b.field;
const withToken = (message) => ({ ...message, token: crypto.getRandomValues(new Uint32Array(3)).join("-") });

export class Outbox {
  // `offers` says whether this widget is the one that would take a message.
  constructor(name, send, offers) {
    this.key = `folkwidgets outbox ${name}`;
    this.unstored = name ? null : [];
    this.send = send;
    this.offers = offers;
    this.sent = new Map();
    this.timer = setInterval(() => this.resend(), RESEND_MS / 3);
  }

  // With no storage, messages wait only as long as the page lasts.
  get waiting() {
    if (this.unstored) return this.unstored;
    try {
      return JSON.parse(localStorage.getItem(this.key)) ?? [];
    } catch {
      return [];
    }
  }

  set waiting(messages) {
    try {
      if (this.unstored) this.unstored = messages;
      else if (messages.length) storeMakingRoom(this.key, JSON.stringify(messages.slice(-MOST)));
      else localStorage.removeItem(this.key);
    } catch {
      this.unstored = messages;
    }
  }

  post(message) {
    this.waiting = [...this.waiting, withToken(message)];
    this.flush();
  }

  // What is being typed takes the place of that box's earlier text, and is not sent before the next `flush`.
  hold(message) {
    this.held = withToken(message);
    this.waiting = [...this.waiting.filter((each) => !sameBox(each, message)), this.held];
  }

  // Gives a function that finds a box's unanswered text.
  typedInto() {
    const { waiting } = this;
    return (box) => waiting.find((each) => sameBox(each, box))?.form[box.field];
  }

  flush() {
    this.held = null;
    this.resend();
  }

  get settled() {
    return !this.waiting.some(this.offers);
  }

  deliver(message) {
    this.sent.set(message.token, Date.now());
    this.send(message);
  }

  resend() {
    for (const message of this.waiting) {
      if (message.token === this.held?.token) continue;
      if (Date.now() - (this.sent.get(message.token) ?? 0) > RESEND_MS && this.offers(message)) this.deliver(message);
    }
  }

  answered(token) {
    this.sent.delete(token);
    this.waiting = this.waiting.filter((message) => message.token !== token);
  }

  forget() {
    this.waiting = [];
  }

  end() {
    clearInterval(this.timer);
  }
}
