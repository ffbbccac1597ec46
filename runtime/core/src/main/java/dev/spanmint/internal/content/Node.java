package dev.spanmint.internal.content;

/** A piece of JSON that is valid at every size, and grows towards its whole value. */
abstract class Node {
  /** The characters that this node takes in the result as it stands. */
  int size;

  /** Whether there is nothing left to add. */
  boolean complete;

  /** A budget that is known to buy nothing, so that offering it again costs no walk of the tree. */
  private int uselessBudget = -1;

  /** Grows by at most {@code budget} characters, and returns by how many. */
  final int grow(int budget) {
    if (complete || budget <= uselessBudget) {
      return 0;
    }
    int before = size;
    growTo(size + budget);
    uselessBudget = budget - (size - before);
    return size - before;
  }

  abstract void growTo(int maxSize);

  abstract void write(StringBuilder out);
}
