/**
 * Union-find: a partition of the numbers from 0 into sets that can be joined. A set's root is its
 * least member.
 */
export class DisjointSets {
  private constructor(
    private readonly parents: number[],
    public count: number,
  ) {}

  static ofSingles(size: number): DisjointSets {
    const sets = new DisjointSets([], 0);
    for (let i = 0; i < size; i++) sets.add();
    return sets;
  }

  /** How many members there are. */
  get size(): number {
    return this.parents.length;
  }

  clone(): DisjointSets {
    return new DisjointSets(this.parents.slice(), this.count);
  }

  /** Gives the next number a set of its own. */
  add(): number {
    this.count++;
    return this.parents.push(this.parents.length) - 1;
  }

  root(member: number): number {
    const { parents } = this;
    let at = member;
    while (parents[at] !== at) {
      parents[at] = parents[parents[at]!]!;
      at = parents[at]!;
    }
    return at;
  }

  join(a: number, b: number): void {
    const rootA = this.root(a);
    const rootB = this.root(b);
    if (rootA === rootB) return;
    this.parents[Math.max(rootA, rootB)] = Math.min(rootA, rootB);
    this.count--;
  }

  /** Gives each member's root. Two partitions are equal exactly if these lists are. */
  roots(): number[] {
    return this.parents.map((_, member) => this.root(member));
  }

  /** Gives the members of each set, in rising order. */
  groups(): number[][] {
    const groups: number[][] = [];
    const groupOf: number[][] = [];
    for (let member = 0; member < this.parents.length; member++) {
      const root = this.root(member);
      if (root === member) groups.push([]);
      groupOf.push(root === member ? groups.at(-1)! : groupOf[root]!);
      groupOf[member]!.push(member);
    }
    return groups;
  }
}
