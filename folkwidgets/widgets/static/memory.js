// What a widget keeps in this browser, and which tab may write it: the one that asked last. See memory.py.

import { dropOldPlaces, storeMakingRoom } from "./storage.js";

export class Memory {
  constructor(name, onRefused) {
    this.key = `folkwidgets ${name}`;
    this.ownerKey = `${this.key} owner`;
    this.tab = `${Date.now()} ${Math.random()}`;
    this.onRefused = onRefused;
  }

  // Storage can be forbidden or full. The page then works on, and says that it keeps nothing.
  attempt(use) {
    try {
      return use(localStorage);
    } catch {
      if (!this.refused) this.onRefused();
      this.refused = true;
      return null;
    }
  }

  // Gives the text that was kept, or null.
  claim() {
    this.attempt(() => dropOldPlaces(this.key));
    this.attempt(() => storeMakingRoom(this.ownerKey, this.tab));
    return this.attempt((storage) => storage.getItem(this.key));
  }

  get mine() {
    return this.refused || (this.attempt((storage) => storage.getItem(this.ownerKey)) ?? this.tab) === this.tab;
  }

  replace(kept) {
    this.kept = kept;
    if (this.mine && Object.keys(kept).length) this.attempt(() => storeMakingRoom(this.key, JSON.stringify(kept)));
  }

  change({ set = {}, add = {} }) {
    const kept = { ...this.kept, ...set };
    for (const [name, value] of Object.entries(set)) if (value === null) delete kept[name];
    for (const [name, items] of Object.entries(add)) kept[name] = [...kept[name], ...items];
    this.replace(kept);
  }
}
