package amd.addon.traffic.bert;

import static java.util.Objects.requireNonNull;

import amd.lib.ort.Session;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.zip.CRC32;

/** A loaded BERT. It is thread-safe. */
public final class Bert implements Closeable {
  private static final String IDS = "input_ids";
  private static final String MASK = "attention_mask";
  private static final String SEGMENTS = "token_type_ids";

  /** Most flows of most apps are alike. This many vectors of BERT-base take 12 MB. */
  private static final int REMEMBERED = 4096;

  private final String id;
  private final WordPieces pieces;
  private final Session session;
  private final Map<String, float[]> remembered = new ConcurrentHashMap<>();

  private Bert(byte[] graph, WordPieces pieces) throws IOException {
    CRC32 checksum = new CRC32();
    checksum.update(graph);
    id = HexFormat.of().toHexDigits((int) checksum.getValue());
    this.pieces = pieces;
    session = Session.onCpu(graph);
    if (!session.inputs().contains(IDS)
        || !Set.of(IDS, MASK, SEGMENTS).containsAll(session.inputs())
        || states(pieces.encode("")).length * 3 != states(pieces.encode("a")).length * 2) {
      session.close();
      throw new IOException(
          "it is no BERT that takes " + IDS + ", and first gives a state for each of them");
    }
  }

  /** The all-MiniLM-L6-v2 in this bundle. */
  public static Bert packed() throws IOException {
    String vocabulary = "all-minilm-l6-v2-q-tokenizer.json";
    return new Bert(
        resource("all-minilm-l6-v2-q.onnx"), WordPieces.read(vocabulary, resource(vocabulary)));
  }

  /** One of the user's. */
  public static Bert read(Path graph, Path vocabulary) throws IOException {
    return new Bert(
        Files.readAllBytes(graph),
        WordPieces.read(vocabulary.toString(), Files.readAllBytes(vocabulary)));
  }

  private static byte[] resource(String name) throws IOException {
    try (InputStream in = requireNonNull(Bert.class.getResourceAsStream("/" + name), name)) {
      return in.readAllBytes();
    }
  }

  /** Tells it from any other. */
  public String id() {
    return id;
  }

  /** The mean of the last layer's states, with a length of 1. The caller must not change it. */
  public float[] embed(String text) {
    float[] known = remembered.get(text);
    if (known != null) {
      return known;
    }
    float[] ids = pieces.encode(text);
    float[] states = states(ids);
    float[] vector = new float[states.length / ids.length];
    for (int i = 0; i < states.length; i++) {
      vector[i % vector.length] += states[i];
    }
    float length =
        (float)
            Math.sqrt(
                IntStream.range(0, vector.length).mapToDouble(i -> vector[i] * vector[i]).sum());
    for (int i = 0; i < vector.length; i++) {
      vector[i] /= length;
    }
    if (remembered.size() >= REMEMBERED) {
      remembered.clear();
    }
    remembered.put(text, vector);
    return vector;
  }

  private float[] states(float[] ids) {
    float[] ones = new float[ids.length];
    Arrays.fill(ones, 1);
    return session
        .run(
            session.inputs().stream()
                .map(
                    name ->
                        name.equals(IDS) ? ids : name.equals(MASK) ? ones : new float[ids.length])
                .toList())
        .get(0);
  }

  @Override
  public void close() {
    session.close();
  }
}
