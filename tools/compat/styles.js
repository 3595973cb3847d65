// @ts-check
// The features that a style sheet uses.

import { generate, parse, walk } from "css-tree";
import { children, entry } from "./support.js";

/** Where each function and keyword is, by its name: `color-mix` is css.types.color.color-mix. */
const TYPES = new Map();
for (const name of children("css.types")) TYPES.set(name, `css.types.${name}`);
for (const type of children("css.types")) {
  for (const name of children(`css.types.${type}`)) {
    if (!TYPES.has(name)) TYPES.set(name, `css.types.${type}.${name}`);
  }
}
TYPES.set("linear", "css.types.easing-function.linear-function");

/** @type {[RegExp, string][]} */
const UNIT_FAMILIES = [
  [/^cq/, "container_query_length_units"],
  [/^dv/, "viewport_percentage_units_dynamic"],
  [/^lv/, "viewport_percentage_units_large"],
  [/^sv/, "viewport_percentage_units_small"],
];

/**
 * @param {string} text
 * @param {import("./support.js").Use} use
 * @param {boolean} isFragment It has holes, or may not be CSS at all, so what cannot be read is passed over.
 */
export function readStyles(text, use, isFragment) {
  const tree = parse(text, {
    context: isFragment && !text.includes("{") ? "declarationList" : "stylesheet",
    positions: true,
    parseCustomProperty: true,
    onParseError: (error) => isFragment || use(`unreadable: ${error.message}`, error.line),
  });
  walk(tree, function (node) {
    /** @type {(feature: string, prefix?: string) => void} */
    const say = (feature, prefix) => use(feature, node.loc.start.line, prefix);
    const name = typeof node.name === "string" ? node.name.toLowerCase() : "";
    const property = `css.properties.${this.declaration?.property}`;
    const atRule = `css.at-rules.${this.atrule?.name}`;
    const twin = `-webkit-${(this.declaration ?? node).property}`;
    const isPrefixed = (this.block ?? tree).children.some((other) => other.property === twin);
    switch (node.type) {
      case "Atrule":
        return say(`css.at-rules.${name}`);
      case "Feature":
        return say(`${atRule}.${name.replace(/^(min|max)-/, "")}`);
      case "FeatureRange":
        return say(`${atRule}.range_syntax`);
      case "FeatureFunction":
        return node.feature === "style" ? say(`${atRule}.style_queries_for_custom_properties`) : undefined;
      case "Rule":
        return this.rule ? say("css.selectors.nesting") : undefined;
      case "NestingSelector":
        return say("css.selectors.nesting");
      case "PseudoClassSelector":
      case "PseudoElementSelector":
        return say(`css.selectors.${name}`);
      case "Nth":
        return node.selector ? say("css.selectors.nth-child.of_syntax") : undefined;
      case "Declaration": {
        if (node.property.startsWith("-")) return;
        const own = `css.properties.${node.property}`;
        if (!isFragment && !entry(own) && !entry(`${atRule}.${node.property}`)) say(`unknown: ${node.property}`);
        return say(entry(own) ? own : `${atRule}.${node.property}`, isPrefixed ? "-webkit-" : undefined);
      }
      case "Operator":
        return node.value === "/" && property.endsWith(".content") ? say(`${property}.alt_text`) : undefined;
      case "Dimension":
        return say(`css.types.length.${UNIT_FAMILIES.find(([start]) => start.test(node.unit))?.[1] ?? node.unit}`);
      case "Identifier":
        if (!isPrefixed) say(`${property}.${name}`);
        say(`css.types.global_keywords.${name}`);
        return say(`css.types.color.system-color.${name}`);
      case "Function": {
        const type = TYPES.get(name);
        const inside = generate(node).slice(name.length + 1);
        if (/^from\b/.test(inside)) say(`${type}.relative_syntax`);
        if (/^[^,]*\bin \w/.test(inside)) say(`${type}.interpolation_color_space`);
        say(`${property}.${name}`);
        say(`${property}.${name}_function`);
        return type && say(type);
      }
    }
  });
}
