// @ts-check
// Bounds what a shared tablet keeps for places in rooms. Nothing kept outside a room is ever dropped.

const MOST_PLACES = 100;
// A room's code and a place's id end the name (browser_storage.py). The "owner" entry starts with the time of its last use.
const PLACE_IN_KEY = /^folkwidgets .+ ([CDFHJKMNPRTVWX3469]{5} \d+)( owner)?$/;

/**
 * The keys of every place but the one that `ownKey` belongs to, the longest unused first.
 * @param {string} ownKey
 */
function otherPlaces(ownKey) {
  const own = PLACE_IN_KEY.exec(ownKey)?.[1];
  /** @type {Map<string, {keys: string[], used: number}>} */
  const places = new Map();
  for (const key of Object.keys(localStorage)) {
    const [, name, isOwner] = PLACE_IN_KEY.exec(key) ?? [];
    if (!name || name === own) continue;
    const place = places.get(name) ?? { keys: [], used: 0 };
    place.keys.push(key);
    if (isOwner) place.used = Math.max(place.used, Number.parseInt(localStorage[key], 10) || 0);
    places.set(name, place);
  }
  return [...places.values()].sort((a, b) => a.used - b.used).map((place) => place.keys);
}

/** @param {string} ownKey */
export function dropOldPlaces(ownKey) {
  const old = otherPlaces(ownKey).slice(0, -(MOST_PLACES - 1));
  for (const key of old.flat()) localStorage.removeItem(key);
}

/**
 * Like `setItem`, but in a full storage the oldest places make way. If that is not enough, they stay and this throws.
 * @param {string} key
 * @param {string} text
 */
export function storeMakingRoom(key, text) {
  /** @type {[string, string][]} */
  const dropped = [];
  /** @type {string[][] | undefined} */
  let places;
  for (;;) {
    try {
      return localStorage.setItem(key, text);
    } catch (error) {
      places ??= otherPlaces(key);
      const oldest = places.shift();
      if (!oldest) {
        for (const entry of dropped) localStorage.setItem(...entry);
        throw error;
      }
      for (const each of oldest) {
        dropped.push([each, localStorage[each]]);
        localStorage.removeItem(each);
      }
    }
  }
}
