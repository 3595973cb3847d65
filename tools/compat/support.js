// @ts-check
// What browser-compat-data says of a feature, which is named by its path there, such as `css.selectors.has`.

import { createRequire } from "node:module";

/** @typedef {Record<string, number>} Floor The oldest version of each browser. */
/** @typedef {(feature: string, line: number, prefix?: string) => void} Use Told of each feature that a source uses. */

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** @param {string} feature */
export function entry(feature) {
  return feature.split(".").reduce((at, name) => (at && Object.hasOwn(at, name) ? at[name] : undefined), data);
}

/** @param {string} feature */
export function children(feature) {
  return Object.keys(entry(feature) ?? {}).filter((name) => name !== "__compat");
}

/**
 * The browsers whose oldest version lacks the feature.
 * @param {string} feature
 * @param {Floor} floor
 * @param {{prefix?: string, partial?: boolean}} [enough] The feature will do with this prefix, or in part.
 */
export function lacking(feature, floor, { prefix, partial } = {}) {
  const support = entry(feature)?.__compat?.support;
  if (!support) return [];
  /** @param {string | false | undefined} text */
  const version = (text) => Number.parseFloat(String(text).replace("≤", ""));
  return Object.keys(floor).filter(
    (browser) =>
      ![support[browser] ?? []]
        .flat()
        .some(
          (said) =>
            version(said.version_added) <= floor[browser] &&
            !(version(said.version_removed) <= floor[browser]) &&
            !said.flags &&
            (partial || !said.partial_implementation) &&
            !said.alternative_name &&
            (!said.prefix || said.prefix === prefix),
        ),
  );
}
