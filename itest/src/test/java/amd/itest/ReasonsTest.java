package amd.itest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import amd.api.sample.Input;
import amd.api.scan.Explanation;
import amd.api.scan.Listing;
import amd.api.scan.Report;
import amd.api.scan.ScanRequest;
import amd.embed.Amd;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Explanations, the policy and drift, as users meet them. */
class ReasonsTest {
  @TempDir Path folder;

  private static List<String> permissions(Explanation.Attribution evidence) {
    return evidence.weights().stream()
        .map(weight -> weight.name().replace("permission:", ""))
        .toList();
  }

  private static ScanRequest asking(Collection<String> permissions) {
    return new ScanRequest(
        Input.facts(
            "app",
            List.of(
                amd.api.sample.Manifest.of(
                    Optional.of(Set.copyOf(permissions)), Optional.empty()))),
        false);
  }

  @Test
  void theEvidenceAddsUpAndItsTopMattersMoreThanItsTail() throws IOException {
    try (Amd amd = Amd.start()) {
      Report report = amd.scan(ScanRequest.of(Checkout.LOOKALIKE).explained(true));

      Explanation explanation = report.explanation().orElseThrow();
      for (Explanation.Attribution parts : List.of(explanation.score(), explanation.byRoles())) {
        assertThat(
                parts.baseline()
                    + parts.weights().stream().mapToDouble(Explanation.Weight::weight).sum())
            .isCloseTo(report.score().orElseThrow(), within(1e-9));
      }
      assertThat(explanation.score().baseline())
          .isEqualTo(
              amd.scan(new ScanRequest(asking(List.of()).input(), true)).score().orElseThrow());
      List<String> ranked = permissions(explanation.score());
      assertThat(amd.scan(asking(ranked.subList(2, ranked.size()))).score().orElseThrow())
          .isLessThan(amd.scan(asking(ranked.subList(0, ranked.size() - 2))).score().orElseThrow());
      assertThat(amd.scan(Checkout.LOOKALIKE).explanation()).isEmpty();
    }
  }

  @Test
  void aVendorsStageIsExplainedAndItsFailureOnAnAlteredAppChangesNoVerdict() throws Exception {
    Plugin.stage(
            "sms",
            """
        Set<String> asked = sample.facet(Manifest.class).flatMap(Manifest::permissions).orElse(Set.of());
        if (sample.name().contains("lookalike") && asked.isEmpty()) { throw new IllegalStateException(); }
        return Assessment.Scored.of(asked.contains("android.permission.SEND_SMS") ? 0.75 : 0);
        """)
        .writeTo(folder.resolve("plugins/sms.jar"), folder);

    Command scan =
        Command.run(
            "scan",
            "--explain",
            "--format",
            "jsonl",
            "--plugins",
            folder.resolve("plugins"),
            Checkout.LOOKALIKE);

    assertThat(scan.out())
        .containsPattern(
            "\"role\":\"sms\",[^\\[]*\"baseline\":0.0,\"evidence\":\\[\\{\"feature\":\"permission:android.permission.SEND_SMS\",\"weight\":0.7(5|4999)\\d*,\"meaning\":\"may send text[^}]*}]")
        .contains("\"decision\":{\"path\":[{", "\"branches\":{", "\"problems\":[]");
  }

  @Test
  void theTerminalShowsBarsInPlainWords() throws Exception {
    assertThat(Command.run("scan", "--explain", Checkout.LOOKALIKE).out())
        .containsPattern("\\+0\\.\\d\\d #+ +may send text messages \\(SEND_SMS\\)")
        .contains("by stage", "screen: of ");
  }

  @Test
  void aListOverridesTheVerdictAndLeavesTheScoreInView() throws Exception {
    Command plain = Command.run("scan", "--format", "jsonl", Checkout.NOTES, Checkout.LOOKALIKE);
    List<String> hashes = plain.values("sha256");
    Path policy =
        Files.writeString(
            folder.resolve("policy.txt"),
            "deny sha256 "
                + hashes.get(0)
                + " leaks \033[31mnotes\nallow sha256 "
                + hashes.get(1)
                + " a drill");

    Command listed =
        Command.run(
            "scan", "--format", "jsonl", "--policy", policy, Checkout.NOTES, Checkout.LOOKALIKE);

    assertThat(listed.values("verdict")).containsExactly("block", "allow");
    assertThat(listed.values("reason")).endsWith("a drill");
    assertThat(listed.values("score")).isEqualTo(plain.values("score"));
    assertThat(listed.values("pipeline")).doesNotContainAnyElementsOf(plain.values("pipeline"));
    assertThat(Command.run("scan", "--policy", policy, Checkout.NOTES).out())
        .contains("policy: deny sha256", "leaks \\u001b[31mnotes");
    try (Amd amd = Amd.builder().policy(policy).start()) {
      assertThat(amd.scan(Checkout.LOOKALIKE).override().map(Listing::reason)).hasValue("a drill");
    }
  }

  @Test
  void aPolicyThatCannotLoadStopsTheStart() throws Exception {
    Command scan =
        Command.run(
            "scan",
            "--policy",
            Files.writeString(folder.resolve("policy.txt"), "permit all"),
            Checkout.NOTES);

    assertThat(List.of(scan.status(), scan.out())).containsExactly(2, "");
    assertThat(scan.err()).contains("policy.txt: line 1");
  }

  @Test
  void driftNamesThePermissionsThatTheModelsNeverSaw() throws Exception {
    Path facts =
        Files.write(
            folder.resolve("facts.jsonl"),
            Collections.nCopies(
                200,
                "{\"permissions\": [\"android.permission.INTERNET\", \"android.permission.POST_NOTIFICATIONS\"]}"));

    assertThat(Command.run("drift", facts).out())
        .contains("200 apps", "100.00%  android.permission.POST_NOTIFICATIONS", "Retrain:")
        .doesNotContain("INTERNET");
  }
}
