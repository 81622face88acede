package amd.runtime.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import amd.api.sample.Checksum;
import amd.api.sample.Input;
import amd.api.sample.Packaging;
import amd.api.sample.Problem;
import amd.api.sample.Signers;
import amd.api.scan.Listing;
import amd.api.scan.Verdict;
import amd.api.stage.Fused;
import amd.runtime.inspect.Extractors;
import amd.runtime.inspect.LazyInspection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PolicyTest {
  private static final String HASH = "ab".repeat(32);
  private static final String SIGNER = "cd".repeat(32);
  private static final Input APP =
      Input.app(Path.of("app.apk"))
          .with(Checksum.class, new Checksum(HASH))
          .with(Signers.class, new Signers(true, List.of(SIGNER)))
          .with(Packaging.class, new Packaging(List.of(), List.of()));

  @TempDir Path folder;

  private Policy policy(String text) throws IOException {
    return PolicyFile.read(Files.writeString(folder.resolve("policy"), text)).service();
  }

  private Optional<Listing.Action> decision(String text, Input input, Problem... failures)
      throws IOException {
    return policy(text)
        .listing(
            new LazyInspection(input, new Extractors(List.of()), () -> {}),
            input,
            failures.length == 0)
        .map(Listing::action);
  }

  @Test
  void denyWinsAndMatchesAClaimToo() throws IOException {
    String both = "allow sha256 " + HASH + "\ndeny signer " + SIGNER;

    assertThat(decision(both, APP)).hasValue(Listing.Action.DENY);
    assertThat(decision(both, Input.facts("facts", APP.facets().values())))
        .hasValue(Listing.Action.DENY);
    assertThat(decision("deny signer " + HASH, APP)).isEmpty();
  }

  @Test
  void allowNeedsWhatWeComputedOfASoundApp() throws IOException {
    String trusted = "allow signer " + SIGNER + "\nallow sha256 " + HASH;
    Problem problem = new Problem(Problem.UNREADABLE, "a part");

    assertThat(decision(trusted, APP)).hasValue(Listing.Action.ALLOW);
    assertThat(decision(trusted, Input.facts("facts", APP.facets().values()))).isEmpty();
    assertThat(
            decision(
                trusted, APP.with(Packaging.class, new Packaging(List.of("a sign"), List.of()))))
        .isEmpty();
    assertThat(decision(trusted, APP.withProblems(List.of(problem)))).isEmpty();
    assertThat(decision(trusted, APP, problem)).isEmpty();
    assertThat(
            decision(
                "allow signer " + SIGNER,
                APP.with(Signers.class, new Signers(false, List.of(SIGNER)))))
        .isEmpty();
  }

  @Test
  void thresholdsMoveTheVerdictAndALowOneEndsTheEarlyExit() throws IOException {
    Policy strict = policy("review 0.3\nblock 0.6");

    assertThat(
            DoubleStream.of(0.29, 0.3, 0.6)
                .mapToObj(
                    score ->
                        strict.verdict(
                            Optional.of(new Fused(score, Fused.Method.SCORES)), List.of(), false)))
        .containsExactly(Verdict.ALLOW, Verdict.REVIEW, Verdict.BLOCK);
    assertThat(strict.allowsEarlyExit()).isFalse();
    assertThat(policy("review 0.8").allowsEarlyExit()).isTrue();
  }

  @Test
  void aFileAsPeopleSaveItIsTheSamePolicy() throws IOException {
    String keytool = "CD:".repeat(31) + "CD";

    assertThat(
            policy(
                "\uFEFF# ours\r\n\r\nReview = 0,6 # stricter\r\n;;;\r\n\"DENY\";\"Signer\";\""
                    + keytool
                    + "\";\"a, b\"\r\nallow\tSHA-256\t"
                    + HASH
                    + "\t\r\n"))
        .isEqualTo(policy("review 0.6\ndeny signer " + SIGNER + " a, b\nallow sha256 " + HASH));
  }

  @Test
  void aLineThatIsNoRuleStopsTheLoadAndIsNamed() {
    assertThatThrownBy(() -> policy("\ndeny sha256 " + HASH.substring(1)))
        .hasMessageContaining("line 2 is neither");
    assertThatThrownBy(() -> policy("deny sha256 " + HASH + "0"))
        .hasMessageContaining("line 1 is neither");
    assertThatThrownBy(() -> policy("block 95")).hasMessageContaining("at most 1");
    assertThatThrownBy(() -> policy("block 0.9\nblock 0.8"))
        .hasMessageContaining("line 2: block is already set");
    assertThatThrownBy(() -> policy("deny sha256 " + HASH + "," + SIGNER))
        .hasMessageContaining("second hash");
    assertThatThrownBy(() -> policy("")).hasMessageContaining("it is empty");
    assertThatThrownBy(() -> policy("block 0.6")).hasMessageContaining("must not be above block");
  }
}
