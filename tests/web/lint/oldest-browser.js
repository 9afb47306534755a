// ESLint rules that refuse what a version of Safari for iOS lacks, going by MDN's data.
// For scripts, the type checker says whose member a name is, such as HTMLElement's `togglePopover`.

import { createRequire } from "node:module";

const { api, css, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** Whether MDN knows the feature, and that Safari lacks it. */
function isMissing(feature, safari) {
  if (!feature?.__compat) return false;
  const isWhole = (each) =>
    each.version_added && !each.flags && !each.prefix && !each.alternative_name;
  const versions = [feature.__compat.support.safari_ios].flat().filter(isWhole);
  return !versions.some(
    (each) => parseFloat(each.version_added.replace("≤", "")) <= parseFloat(safari),
  );
}

/** A function that reports a node if Safari lacks any of MDN's `entries`. */
function checkerFor(context) {
  const [safari] = context.options;
  return (node, name, entries) => {
    if (entries.some((entry) => isMissing(entry, safari))) {
      context.report({ node, message: `Safari ${safari} has no ${name}.` });
    }
  };
}

/** MDN's entries for a member of a type, under the type's own name or one that it extends. */
function entriesFor(type, member) {
  if (type.isUnionOrIntersection()) return type.types.flatMap((each) => entriesFor(each, member));
  const declared = type.getSymbol()?.valueDeclaration?.name?.text ?? type.getSymbol()?.name ?? "";
  const name = declared.replace(/Constructor$|^Readonly/, "");
  if (name === "globalThis") return entriesForGlobal(member);
  const owner = api[name] ?? javascript.builtins[name];
  const bases = (type.target ?? type).getBaseTypes() ?? [];
  return [owner?.[member], ...bases.flatMap((base) => entriesFor(base, member))];
}

const entriesForGlobal = (name) => [api[name], api.Window[name], javascript.builtins[name]];

const meta = { schema: [{ type: "string" }] };

const scripts = {
  meta,
  create(context) {
    const check = checkerFor(context);
    const services = context.sourceCode.parserServices;
    const types = services.program.getTypeChecker();

    function checkMember(node, object, name) {
      const type = types.getApparentType(services.getTypeAtLocation(object).getNonNullableType());
      check(node, name, [...entriesFor(type, name), api[object.name]?.[`${name}_static`]]);
    }

    /** Most events bubble up from an element, so any target may be listening for those. */
    function checkEvent(call) {
      const name = call.arguments[0].value;
      const entries = [api.Element, api.HTMLElement].map((owner) => owner[`${name}_event`]);
      check(call, `event ${name}`, entries);
    }

    return {
      "MemberExpression[computed=false]": (node) =>
        checkMember(node, node.object, node.property.name),
      "ObjectPattern > Property[computed=false]": (node) =>
        checkMember(node, node.parent, node.key.name),
      "CallExpression[callee.name='addEventListener']": checkEvent,
      "CallExpression[callee.property.name='addEventListener']": checkEvent,
      "Literal[regex.flags=/v/]": (node) =>
        check(node, "flag v", [javascript.builtins.RegExp.unicodeSets]),
      Program(node) {
        const scope = context.sourceCode.getScope(node);
        const globals = [...scope.through, ...scope.variables.flatMap((each) => each.references)];
        for (const { identifier } of globals) {
          check(identifier, identifier.name, entriesForGlobal(identifier.name));
        }
      },
    };
  },
};

/** What the rule css/use-baseline overlooks: a custom property's value, and nesting without `&`. */
const styles = {
  meta,
  create(context) {
    const check = checkerFor(context);
    return {
      "Declaration > Raw"(node) {
        for (const [, name] of node.value.matchAll(/([\w-]+)\(/g)) {
          check(node, `${name}()`, [css.types[name], css.types.color[name]]);
        }
      },
      "Rule Rule, Rule Atrule": (node) => check(node, "nesting", [css.selectors.nesting]),
    };
  },
};

export const oldestBrowser = { rules: { scripts, styles } };
