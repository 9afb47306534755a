// An ESLint rule that refuses any built-in which a version of Safari for iOS lacks. The type
// checker says whose member a name is, such as HTMLElement's `togglePopover`, and MDN's data says
// when Safari gained it. Syntax is held to ES2022 by tsconfig.json.

import { createRequire } from "node:module";

const { api, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");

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

/** MDN's entries for a member of a type, under the type's own name or one that it extends. */
function entriesFor(type, member) {
  if (type.isUnionOrIntersection()) return type.types.flatMap((each) => entriesFor(each, member));
  const declared = type.getSymbol()?.valueDeclaration?.name?.text ?? type.getSymbol()?.name ?? "";
  const name = declared.replace(/Constructor$|^Readonly/, "");
  const owner = api[name] ?? javascript.builtins[name];
  const bases = (type.target ?? type).getBaseTypes() ?? [];
  return [owner?.[member], ...bases.flatMap((base) => entriesFor(base, member))];
}

const scripts = {
  meta: { schema: [{ type: "string" }] },
  create(context) {
    const [safari] = context.options;
    const services = context.sourceCode.parserServices;
    const checker = services.program.getTypeChecker();

    function check(node, name, entries) {
      if (entries.some((entry) => isMissing(entry, safari))) {
        context.report({ node, message: `Safari ${safari} has no ${name}.` });
      }
    }

    function checkMember(node, object, name) {
      const type = checker.getApparentType(services.getTypeAtLocation(object).getNonNullableType());
      check(node, name, [...entriesFor(type, name), api[object.name]?.[`${name}_static`]]);
    }

    return {
      "MemberExpression[computed=false]": (node) =>
        checkMember(node, node.object, node.property.name),
      "ObjectPattern > Property[computed=false]": (node) =>
        checkMember(node, node.parent, node.key.name),
      Program(node) {
        const scope = context.sourceCode.getScope(node);
        const globals = [...scope.through, ...scope.variables.flatMap((each) => each.references)];
        for (const { identifier } of globals) {
          const { name } = identifier;
          check(identifier, name, [api[name], api.Window[name], javascript.builtins[name]]);
        }
      },
    };
  },
};

export const oldestBrowser = { rules: { scripts } };
