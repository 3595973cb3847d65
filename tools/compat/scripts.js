// @ts-check
// The syntax, built-ins and Web APIs that scripts use. TypeScript's checker says what each member belongs to.

import { NodeFlags, ScriptTarget, SyntaxKind } from "typescript/ast";
import { API, ModuleDetectionKind, TypeFlags } from "typescript/sync";
import { children, entry, lacking } from "./support.js";

const TODAY = { safari: Infinity, firefox: Infinity, chrome: Infinity };
/** By kind of node, under `javascript.`. */
const SYNTAX = new Map([
  [SyntaxKind.AmpersandAmpersandEqualsToken, "operators.logical_and_assignment"],
  [SyntaxKind.ArrayBindingPattern, "operators.destructuring"],
  [SyntaxKind.ArrowFunction, "functions.arrow_functions"],
  [SyntaxKind.AsyncKeyword, "statements.async_function"],
  [SyntaxKind.BarBarEqualsToken, "operators.logical_or_assignment"],
  [SyntaxKind.ClassDeclaration, "classes"],
  [SyntaxKind.ClassStaticBlockDeclaration, "classes.static.initialization_blocks"],
  [SyntaxKind.ForOfStatement, "statements.for_of"],
  [SyntaxKind.ImportAttributes, "statements.import.import_attributes"],
  [SyntaxKind.ImportDeclaration, "statements.import"],
  [SyntaxKind.MethodDeclaration, "functions.method_definitions"],
  [SyntaxKind.NoSubstitutionTemplateLiteral, "grammar.template_literals"],
  [SyntaxKind.ObjectBindingPattern, "operators.destructuring"],
  [SyntaxKind.PrivateIdentifier, "classes.private_class_fields"],
  [SyntaxKind.QuestionDotToken, "operators.optional_chaining"],
  [SyntaxKind.QuestionQuestionEqualsToken, "operators.nullish_coalescing_assignment"],
  [SyntaxKind.QuestionQuestionToken, "operators.nullish_coalescing"],
  [SyntaxKind.ShorthandPropertyAssignment, "operators.object_initializer.shorthand_property_names"],
  [SyntaxKind.SpreadAssignment, "operators.spread"],
  [SyntaxKind.SpreadElement, "operators.spread"],
  [SyntaxKind.TemplateExpression, "grammar.template_literals"],
]);
const DECLARATIONS = new Map([
  [NodeFlags.Let, "let"],
  [NodeFlags.Const, "const"],
  [NodeFlags.Using, "using"],
  [NodeFlags.AwaitUsing, "await_using"],
]);
/** @type {[RegExp, string][]} */
const PATTERNS = [
  [/\(\?<[=!]/, "regular_expressions.lookbehind_assertion"],
  [/\(\?[-ims]+:/, "regular_expressions.modifier"],
  [/\/\w*v\w*$/, "builtins.RegExp.unicodeSets"],
];
/** TypeScript's names that browser-compat-data has otherwise. */
const OWNERS = /** @type {[RegExp, string][]} */ ([
  [/^(Readonly|RegExpMatch|RegExpExec)/, ""],
  [/^\w+Iterator$|^IteratorObject$|^Generator$/, "Iterator"],
  [/^globalThis$/, "Window"],
  [/Constructor$|Of$/, ""],
  [/^CSSStyleProperties$/, "CSSStyleDeclaration"],
]);

/** Every feature that is a member of something, by the member's name. */
const MEMBERS = new Map();
for (const root of ["api", "javascript.builtins"]) {
  for (const owner of children(root)) {
    for (const key of children(`${root}.${owner}`)) {
      const name = key.replace(/_static$/, "");
      MEMBERS.set(name, [...(MEMBERS.get(name) ?? []), { owner, feature: `${root}.${owner}.${key}` }]);
    }
  }
}

/** @param {any} node */
function syntaxOf(node) {
  if (node.kind === SyntaxKind.RegularExpressionLiteral) {
    return PATTERNS.filter(([pattern]) => pattern.test(node.text)).map(([, feature]) => feature);
  }
  if (node.kind === SyntaxKind.VariableDeclarationList) {
    return [`statements.${DECLARATIONS.get(node.flags & NodeFlags.BlockScoped) ?? "var"}`];
  }
  if (node.kind === SyntaxKind.CatchClause && !node.variableDeclaration) {
    return ["statements.try_catch.optional_catch_binding"];
  }
  if (node.kind === SyntaxKind.AwaitExpression) {
    let around = node;
    while (around && !(around.parameters && around.body)) around = around.parent;
    return [around ? "operators.await" : "operators.await.top_level"];
  }
  return SYNTAX.has(node.kind) ? [SYNTAX.get(node.kind)] : [];
}

/**
 * The names of a type and of all that it extends.
 * @param {any} checker
 * @param {any} type
 * @returns {string[]}
 */
function ancestry(checker, type) {
  if (type.flags & TypeFlags.UnionOrIntersection) return type.getTypes().flatMap((part) => ancestry(checker, part));
  const symbol = checker.getApparentType(type).getSymbol();
  if (!symbol) return checker.isTupleType(type) ? ["Array"] : [];
  const declared = checker.getDeclaredTypeOfSymbol(symbol);
  const bases = declared.isClassOrInterface() ? checker.getBaseTypes(declared) : [];
  const name = OWNERS.reduce((name, [from, to]) => name.replace(from, to), symbol.name);
  return [name, ...bases.flatMap((base) => ancestry(checker, base))];
}

/**
 * @param {any} checker
 * @param {any} file
 * @param {import("./support.js").Use} use
 * @param {(feature: string) => boolean} isTooNew The checker is slow, so it is asked only where the answer matters.
 */
function readScript(checker, file, use, isTooNew) {
  /** @type {(feature: string, node: any) => void} */
  const say = (feature, node) => use(feature, file.getLineAndCharacterOfPosition(node.getStart()).line + 1);

  /** The feature itself, and those of the options that a call gives it. */
  const withOptions = (feature, call) => [
    feature,
    ...[...(call?.arguments ?? [])]
      .flatMap((argument) => [...(argument.properties ?? [])])
      .flatMap(({ name }) =>
        children(feature).filter((key) => key === name?.text || key.endsWith(`_${name?.text}_parameter`)),
      )
      .map((key) => `${feature}.${key}`),
  ];

  function member(node, name, receiver, call) {
    const candidates = MEMBERS.get(name) ?? [];
    if (!candidates.some(({ feature }) => withOptions(feature, call).some(isTooNew))) return;
    const type = receiver && checker.getTypeAtLocation(receiver);
    const owners = type ? [receiver.text, ...ancestry(checker, type)] : ["Window"];
    const owned = owners.flatMap((name) => candidates.filter(({ owner }) => owner === name));
    // `Response.json` is newer than `response.json`.
    let found =
      owned.find(({ owner, feature }) => feature.endsWith("_static") === (owner === receiver?.text)) ?? owned[0];
    // With no type to go by, a call counts if every method of that name is too new, and one is in today's browsers.
    if (!found && call && type?.flags & TypeFlags.Any && candidates.every(({ feature }) => isTooNew(feature))) {
      found = candidates.find(({ feature }) => lacking(feature, TODAY).length === 0);
    }
    if (found) for (const feature of withOptions(found.feature, call)) say(feature, node);
  }

  function global(node, call) {
    const name = node.text;
    const features = [`api.${name}`, `api.Window.${name}`, `javascript.builtins.${name}`].filter(entry);
    const used = features.flatMap((feature) => [
      ...withOptions(feature, call),
      ...(call?.kind === SyntaxKind.NewExpression ? withOptions(`${feature}.${name}`, call) : []),
    ]);
    if (!used.some(isTooNew)) return;
    const declared = checker.getSymbolAtLocation(node)?.declarations ?? [];
    if (declared.some(({ path }) => !path.endsWith(".d.ts"))) return;
    for (const feature of used) say(feature, node);
  }

  function visit(node) {
    const { parent } = node;
    const call = parent?.arguments !== undefined && parent.expression === node ? parent : undefined;
    for (const feature of syntaxOf(node)) say(`javascript.${feature}`, node);
    if (node.kind === SyntaxKind.PropertyAccessExpression) {
      member(node.name, node.name.text, node.expression, call);
      if (["window", "self", "globalThis"].includes(node.expression.text)) global(node.name, call);
    } else if (node.kind === SyntaxKind.BindingElement && parent.kind === SyntaxKind.ObjectBindingPattern) {
      member(node, (node.propertyName ?? node.name).text, parent);
    } else if (node.kind === SyntaxKind.Identifier && parent.name !== node && parent.propertyName !== node) {
      global(node, call);
    }
    if (call && (node.name ?? node).text === "addEventListener") {
      member(node, `${call.arguments[0].text}_event`, node.expression, call);
    }
    node.forEachChild(visit);
  }
  file.forEachChild(visit);
}

/**
 * @param {Map<string, {use: import("./support.js").Use, isTooNew: (feature: string) => boolean}>} scripts By path.
 */
export function readScripts(scripts) {
  const api = new API();
  try {
    const program = api.createProgram([...scripts.keys()], {
      allowJs: true,
      strict: true,
      types: [],
      target: ScriptTarget.ESNext,
      moduleDetection: ModuleDetectionKind.Force,
    });
    const { checker } = program.getProject();
    for (const [path, { use, isTooNew }] of scripts) {
      for (const { text } of program.getSyntacticDiagnostics(path)) use(`unreadable: ${text}`, 1);
      readScript(checker, program.getSourceFile(path), use, isTooNew);
    }
  } finally {
    api.close();
  }
}
