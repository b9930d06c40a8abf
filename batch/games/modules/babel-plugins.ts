// What esbuild's output lacks to behave as tsc's does. jiti bundles Babel without its types, so the few that are used are here.
import { SourceMap, type SourceMapping } from 'node:module';

interface Position {
  line: number;
  column: number;
}

interface Node {
  type: string;
  start?: number;
  end?: number;
  loc?: { start: Position; end: Position } | null;
  name?: string;
  id?: Node | null;
  value?: unknown;
  callee?: Node;
  arguments?: Node[];
  decorators?: Node[] | null;
  quasis?: { value: { raw: string } }[];
}

interface Path {
  node: Node;
  parent: Node;
  parentPath: Path;
  scope: { getBinding(name?: string): { path: Path } | undefined };
  findParent(test: (path: Path) => boolean): Path | null;
  isClass(): boolean;
  isFunction(): boolean;
  get(key: string): Path;
  traverse(visitor: Record<string, (path: Path) => void>): void;
  replaceWith(node: Node): void;
  remove(): void;
  stop(): void;
}

interface Babel {
  types: { traverseFast(node: Node, visit: (node: Node) => void): void };
}

/** The longest non-decreasing subsequence by `key`, by patience sorting. */
function longestInOrder<Item>(items: readonly Item[], key: (item: Item) => number): Item[] {
  type Link = { item: Item; previous?: Link };
  const tops: Link[] = [];
  for (const item of items) {
    let pile = tops.length;
    while (pile > 0 && key(tops[pile - 1].item) > key(item)) pile--;
    tops[pile] = { item, previous: tops[pile - 1] };
  }
  const longest: Item[] = [];
  for (let link: Link | undefined = tops.at(-1); link; link = link.previous) longest.push(link.item);
  return longest.reverse();
}

/**
 * Puts code back on the lines that it was written on, so that stack traces need no source map. Code that was moved,
 * as a field is into its constructor, stays on the line where it now stands.
 */
export const keepSourceLines =
  (map: string) =>
  ({ types }: Babel) => ({
    pre({ ast }: { ast: Node }) {
      const sourceMap = new SourceMap(JSON.parse(map));
      const mapped: { node: Node; line: number }[] = [];
      types.traverseFast(ast, (node) => {
        const { line = 0, column = 0 } = node.loc?.start ?? {};
        const entry = sourceMap.findEntry(line - 1, column) as Partial<SourceMapping>;
        if (entry.generatedLine === line - 1) mapped.push({ node, line: Number(entry.originalLine) + 1 });
        node.loc = null;
      });
      mapped.sort((a, b) => Number(a.node.start) - Number(b.node.start));
      for (const { node, line } of longestInOrder(mapped, (item) => item.line)) {
        node.loc = { start: { line, column: 0 }, end: { line, column: 0 } };
      }
    },
    visitor: {
      // esbuild writes a template's \n as a line break.
      TemplateLiteral({ node, parent }: Path) {
        if (parent.type === 'TaggedTemplateExpression') return;
        for (const { value } of node.quasis ?? []) value.raw = value.raw.replaceAll('\n', '\\n');
      },
    },
  });

/**
 * esbuild renames some classes, and its keepNames gives them their names back. It does so to every function and class,
 * which makes closures slow to create and statics slow to read, so only the calls that a class needs are kept.
 */
export const skipNeedlessNaming = () => ({
  visitor: {
    CallExpression(call: Path) {
      const [target, name] = call.node.arguments ?? [];
      if (call.node.callee?.name !== '__name' || name?.type !== 'StringLiteral') return;
      if (call.get('arguments.0').isFunction()) return call.replaceWith(target);
      const named =
        target.type === 'ThisExpression'
          ? call.findParent((path) => path.isClass())
          : call.scope.getBinding(target.name)?.path;
      const isNeedless = named?.isFunction() || named?.node.id?.name === name.value;
      if (isNeedless && call.parent.type === 'ExpressionStatement') call.parentPath.remove();
    },
  },
});

/** Collects, as text to insert, the Reflect.metadata decorators that jiti's own plug-in has just added. */
export const decoratorMetadata = (insertions: [offset: number, text: string][]) => () => ({
  visitor: {
    Program(program: Path) {
      program.traverse({
        Decorator(decorator) {
          const text = decorator.node.loc ? '' : String(decorator.get('expression')).replace(/\s*\n\s*/g, ' ');
          const lastWritten = decorator.parent.decorators?.findLast(({ loc }) => loc);
          const offset = Number(lastWritten?.end ?? decorator.parent.start);
          if (text.startsWith('Reflect.metadata')) insertions.push([offset, `@(${text})`]);
        },
      });
      program.stop();
    },
  },
});
