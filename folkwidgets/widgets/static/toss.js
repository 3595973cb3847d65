// One toss, all in the browser: up she goes, things are touched, and the hand closes in time or doesn't.
// The hand has `data-flight` (ms) and `data-windows` (ms to catch in, by how many things were touched).
// The kernel judges the report by the same numbers.

export class Toss {
  constructor(hand, send) {
    this.hand = hand;
    this.send = send;
    this.mat = hand.parentElement;
    this.flight = Number(hand.dataset.flight);
    this.windows = hand.dataset.windows.split(" ").map(Number);
    this.touched = [];
    this.start = performance.now();
    this.mat.dataset.air = "up";
    this.send(hand, { up: true }); // so that a reload in mid-air is a drop, and no second try
    this.paint();
  }

  get window() {
    return this.windows[Math.min(this.touched.length, this.windows.length - 1)];
  }

  paint() {
    const elapsed = performance.now() - this.start;
    const late = elapsed - this.flight;
    if (late > this.window / 2 + 30) return this.report(null);
    const along = Math.min(elapsed / this.flight, 1);
    this.mat.style.setProperty("--height", 4 * along * (1 - along));
    this.mat.style.setProperty("--along", along);
    this.mat.dataset.air = late >= -this.window / 2 ? "near" : "up";
    this.frame = requestAnimationFrame(() => this.paint());
  }

  touch(thing) {
    if (this.reported || this.touched.includes(thing.dataset.touch)) return;
    this.touched.push(thing.dataset.touch);
    thing.dataset.touched = "";
  }

  holds(time) {
    return !this.reported && Math.abs(time - this.start - this.flight) <= this.window / 2;
  }

  // While she is still rising, a second press is a doubled click and not a catch.
  grasp(time) {
    if (time - this.start > this.flight / 2) this.report(Math.round(time - this.start));
  }

  report(caught) {
    if (this.reported) return;
    this.reported = true;
    cancelAnimationFrame(this.frame);
    this.mat.dataset.air = "over";
    this.send(this.hand, { touched: this.touched, caught });
  }

  end() {
    cancelAnimationFrame(this.frame);
    delete this.mat.dataset.air;
    this.mat.style.removeProperty("--height");
    this.mat.style.removeProperty("--along");
    for (const thing of this.mat.querySelectorAll("[data-touched]")) delete thing.dataset.touched;
  }
}
