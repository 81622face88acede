package amd.model.trace;

/** The values of a vector that are not zero, and their positions. */
public record Sparse(int[] positions, float[] values) {}
