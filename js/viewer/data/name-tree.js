// Groups names by their dotted prefixes, as a model's layers are grouped.

/** Deeper names stay together in one group. */
const MAX_DEPTH = 16;

/** The length of a name up to its next dot or slash, or 0. @type {(name: string, from: number) => number} */
function endOfPart(name, from) {
  const at = name.slice(from + 1, -1).search(/[./]/);
  return at < 0 ? 0 : from + at + 2;
}

/** One array, or a group of two or more. */
export class NameNode {
  /** @type {NameNode[] | undefined} */
  #children;
  /** @type {number} */
  depth;
  /** The array's name, or what the group's names start with. @type {string} */
  path;

  /**
   * @param {string[]} names
   * @param {NameNode} [parent]
   * @param {number} [shared] how many characters the names are known to share
   */
  constructor(names, parent, shared = 0) {
    this.names = names;
    this.parent = parent;
    this.depth = parent ? parent.depth + 1 : -1;
    this.isGroup = !parent || names.length > 1;
    const [first = ''] = names;
    /** @param {number} end */
    const isShared = (end) =>
      names.every((name) => name.length > end && name.startsWith(first.slice(shared, end), shared));
    for (let end; parent && this.isGroup && (end = endOfPart(first, shared)) && isShared(end);)
      shared = end;
    this.path = this.isGroup ? first.slice(0, shared) : first;
    /** @type {string} */
    this.label = this.path.slice(parent?.path.length, this.isGroup ? -1 : undefined);
  }

  /** In the file's order, except that numbered ones go by number. They are found on first need. */
  get children() {
    if (this.#children || !this.isGroup) return this.#children ?? [];
    const groups = Map.groupBy(this.names, (name, i) => {
      const end = this.depth < MAX_DEPTH && endOfPart(name, this.path.length);
      return end ? name.slice(0, end) : i;
    });
    const nodes = Array.from(groups, ([key, names]) => new NameNode(names, this, `${key}`.length));
    if (this.parent && nodes.every(({ label }) => /^\d/.test(label)))
      nodes.sort((a, b) => parseInt(a.label) - parseInt(b.label));
    return (this.#children = nodes);
  }

  /** The groups that hold an array, from the outermost. @type {(name: string) => NameNode[]} */
  groupsOf(name) {
    const group = this.children.find((child) => child.isGroup && child.names.includes(name));
    return group ? [group, ...group.groupsOf(name)] : [];
  }

  /** What is listed under it, given the paths of the open groups. @type {(open: Set<string>) => NameNode[]} */
  rows(open) {
    return this.children.flatMap((child) =>
      child.isGroup && open.has(child.path) ? [child, ...child.rows(open)] : child,
    );
  }

  /** The groups to open at first: whole levels, for as long as they fit in so many rows. @param {number} room */
  firstOpen(room) {
    /** @type {Set<string>} */
    const open = new Set();
    for (let level = this.children, rows = level.length; rows <= room;) {
      const groups = level.filter((node) => node.isGroup);
      level = groups.flatMap((group) => group.children);
      if (!groups.length || (rows += level.length) > room) break;
      for (const { path } of groups) open.add(path);
    }
    return open;
  }
}
