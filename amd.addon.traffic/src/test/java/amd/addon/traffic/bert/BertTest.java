package amd.addon.traffic.bert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BertTest {
  private static double cosine(float[] first, float[] second) {
    return IntStream.range(0, first.length).mapToDouble(i -> first[i] * second[i]).sum();
  }

  @Test
  void thePackedBertKnowsWhichTextsAreAlike() throws IOException {
    try (Bert bert = Bert.packed()) {
      float[] upload = bert.embed("http post example.com /upload/contacts");

      assertThat(upload).hasSize(384);
      assertThat(cosine(upload, upload)).isCloseTo(1, within(1e-5));
      assertThat(cosine(upload, bert.embed("http post example.com /send/phonebook")))
          .isGreaterThan(cosine(upload, bert.embed("http get example.com /weather/today")));
    }
  }

  @Test
  void aPlainVocabularySplitsWordsIntoPieces() throws IOException {
    WordPieces pieces =
        WordPieces.read(
            "vocab.txt", "[UNK]\r\n[CLS]\r\n[SEP]\r\nup\r\n##load\r\n/\r\n".getBytes(UTF_8));

    assertThat(pieces.encode("Upload/zz")).containsExactly(1, 3, 4, 5, 0, 2);
    assertThat(pieces.encode("/".repeat(200))).hasSize(64).endsWith(2);
    assertThatThrownBy(() -> WordPieces.read("vocab.txt", new byte[0]))
        .hasMessageContaining("[CLS]");
  }
}
