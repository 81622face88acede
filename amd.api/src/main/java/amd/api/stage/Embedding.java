package amd.api.stage;

/**
 * A model's inner view of a sample.
 *
 * @param space names the weights that made it; only embeddings of one space can be compared
 * @param values never changed once they are handed over
 */
public record Embedding(String space, float[] values) {}
