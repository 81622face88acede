package amd.train.stages.trees;

/** The sums of gradient, hessian and rows in each slot, and after the last slot over all rows. */
final class Histogram {
  private static final int FIELDS = 3;

  private final double[] sums;

  /** The three sums of some rows. */
  record Sums(double gradient, double hessian, double rows) {
    static final Sums NONE = new Sums(0, 0, 0);

    Sums plus(Sums other) {
      return new Sums(gradient + other.gradient, hessian + other.hessian, rows + other.rows);
    }

    Sums minus(Sums other) {
      return new Sums(gradient - other.gradient, hessian - other.hessian, rows - other.rows);
    }
  }

  Histogram(Part part, int[] rows, int slots) {
    sums = new double[FIELDS * (slots + 1)];
    for (int row : rows) {
      double gradient = part.gradient[row];
      double hessian = part.hessian[row];
      add(slots, gradient, hessian);
      for (int slot : part.slots[row]) {
        add(slot, gradient, hessian);
      }
    }
  }

  private void add(int slot, double gradient, double hessian) {
    sums[FIELDS * slot] += gradient;
    sums[FIELDS * slot + 1] += hessian;
    sums[FIELDS * slot + 2]++;
  }

  /** Takes some of its rows out, in place, which is cheaper than to sum the others. */
  Histogram subtract(Histogram some) {
    for (int i = 0; i < sums.length; i++) {
      sums[i] -= some.sums[i];
    }
    return this;
  }

  Sums at(int slot) {
    return new Sums(sums[FIELDS * slot], sums[FIELDS * slot + 1], sums[FIELDS * slot + 2]);
  }

  Sums total() {
    return at(sums.length / FIELDS - 1);
  }
}
