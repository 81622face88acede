package amd.addon.traffic.bert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.tribuo.util.tokens.impl.wordpiece.Wordpiece;
import org.tribuo.util.tokens.impl.wordpiece.WordpieceBasicTokenizer;
import org.tribuo.util.tokens.impl.wordpiece.WordpieceTokenizer;

/** BERT's vocabulary, which splits a text into the ids of its pieces. It is thread-safe. */
final class WordPieces {
  /** With the marks at both ends. */
  private static final int MAX_PIECES = 64;

  private final Map<String, Integer> ids;
  private final Wordpiece pieces;

  private WordPieces(Map<String, Integer> ids) throws IOException {
    if (!ids.keySet().containsAll(List.of("[CLS]", "[SEP]", Wordpiece.DEFAULT_UNKNOWN_TOKEN))) {
      throw new IOException("it is no vocabulary of a BERT: it lacks [CLS], [SEP] or [UNK]");
    }
    this.ids = ids;
    pieces = new Wordpiece(ids.keySet());
  }

  /**
   * Reads Hugging Face's {@code tokenizer.json}, or a {@code vocab.txt} with a piece on each line.
   */
  static WordPieces read(String name, byte[] content) throws IOException {
    Map<String, Integer> ids = new HashMap<>();
    if (!name.toLowerCase(Locale.ROOT).endsWith(".json")) {
      List<String> lines = new String(content, UTF_8).lines().toList();
      IntStream.range(0, lines.size()).forEach(id -> ids.put(lines.get(id).strip(), id));
      return new WordPieces(ids);
    }
    try (JsonParser json = new JsonFactory().createParser(content)) {
      while (json.nextToken() != null) {
        JsonStreamContext parent = json.getParsingContext().getParent();
        if (json.hasToken(JsonToken.VALUE_NUMBER_INT)
            && parent != null
            && "vocab".equals(parent.getCurrentName())) {
          ids.put(json.currentName(), json.getIntValue());
        }
      }
    }
    return new WordPieces(ids);
  }

  float[] encode(String text) {
    List<String> all = new ArrayList<>(List.of("[CLS]"));
    new WordpieceTokenizer(pieces, new WordpieceBasicTokenizer(), true, true, Set.of())
        .split(text).stream().limit(MAX_PIECES - 2).forEach(all::add);
    all.add("[SEP]");
    float[] row = new float[all.size()];
    for (int i = 0; i < row.length; i++) {
      row[i] = requireNonNull(ids.get(all.get(i)));
    }
    return row;
  }
}
