package amd.itest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import amd.tools.fixture.App;
import amd.tools.fixture.Dex;
import amd.tools.fixture.Manifests;
import amd.tools.fixture.Zip;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Split sets, archives and droppers, from the command line to their verdicts. */
@Timeout(120)
class PackagingsTest {
  @TempDir Path folder;

  private static byte[] lookalike() throws IOException {
    return Files.readAllBytes(Checkout.LOOKALIKE);
  }

  private static App plain() {
    return new App("com.example.plain").permissions("INTERNET").launcher(".Main");
  }

  private static List<JsonNode> scan(Object... args) throws Exception {
    Command command =
        Command.runWith(
            List.of(),
            Stream.concat(Stream.of("scan", "--format", "jsonl"), Stream.of(args)).toArray());
    assertThat(command.err()).isEmpty();
    return command.out().lines().map(Client::parse).toList();
  }

  private static Stream<String> verdicts(List<JsonNode> reports) {
    return reports.stream()
        .map(
            report ->
                Path.of(report.path("file").asText()).getFileName()
                    + " "
                    + report.path("verdict").asText());
  }

  private Path packagings() throws IOException, InterruptedException {
    Path apps = folder.resolve("my apps");
    App feature =
        new App("com.example.plain")
            .split("sms")
            .permissions(
                "SEND_SMS",
                "READ_SMS",
                "RECEIVE_SMS",
                "READ_PHONE_STATE",
                "RECEIVE_BOOT_COMPLETED");
    plain().toZip().add("assets/font.ttf", lookalike()).writeTo(apps.resolve("dropper.apk"));
    plain().writeTo(apps.resolve("installed/base.apk"));
    feature.writeTo(apps.resolve("installed/split_sms.apk"));
    new Zip()
        .add("a", plain().toZip().toBytes())
        .add("b", feature.toZip().toBytes())
        .writeTo(apps.resolve("set.bin"));
    new Zip()
        .add("a.apk", plain().toZip().toBytes())
        .add("b.apk", lookalike())
        .writeTo(apps.resolve("mixed.zip"));
    new Zip()
        .add("a.apk", plain().toZip().toBytes())
        .add("b.apk", Files.readAllBytes(Checkout.NOTES))
        .writeTo(apps.resolve("clean.zip"));
    new Zip()
        .add("inner.zip", new Zip().add("text", new byte[9]).toBytes())
        .writeTo(apps.resolve("documents.zip"));
    plain()
        .toZip()
        .add("assets/ads.dex", new Dex().method("a.Ads.show").toBytes())
        .writeTo(apps.resolve("with-ads.apk"));
    plain()
        .toZip()
        .alter("AndroidManifest.xml", Manifests::blankNames)
        .writeTo(apps.resolve("tampered.apk"));
    byte[] rar = "Rar!".getBytes(UTF_8);
    Zip packed = plain().toZip().add("assets/more", rar);
    packed.writeTo(apps.resolve("x-holds-rar.apk"));
    new Zip()
        .add("a", packed.toBytes())
        .add("b", Files.readAllBytes(Checkout.NOTES))
        .writeTo(apps.resolve("x-two.zip"));
    Files.write(apps.resolve("y-gzipped"), Zip.gzip(lookalike()));
    Files.write(apps.resolve("y.apk.rar"), rar);
    Files.write(apps.resolve("photos.rar"), rar);
    Files.write(apps.resolve("table.gz"), Zip.gzip(new byte[999]));
    Files.createSymbolicLink(apps.resolve("loop"), apps);
    assertThat(
            new ProcessBuilder("mkfifo", apps.resolve("installed/pipe.apk").toString())
                .start()
                .waitFor())
        .isZero();
    return apps;
  }

  @Test
  void eachPackagingGetsOneVerdictByItsContentAndItsFactsGetTheSame() throws Exception {
    Path apps = packagings();

    List<JsonNode> reports = scan(apps, "--explain");
    Path facts =
        Files.writeString(folder.resolve("facts.jsonl"), Command.run("features", apps).out());

    assertThat(verdicts(reports))
        .containsExactly(
            "clean.zip allow",
            "dropper.apk review",
            "installed review",
            "mixed.zip review",
            "set.bin review",
            "tampered.apk monitor",
            "with-ads.apk allow",
            "x-holds-rar.apk monitor",
            "x-two.zip monitor",
            "y-gzipped unknown",
            "y.apk.rar unknown");
    assertThat(scan(facts))
        .extracting(report -> report.path("verdict") + " " + report.path("score"))
        .isEqualTo(
            reports.stream()
                .map(report -> report.path("verdict") + " " + report.path("score"))
                .toList());
    JsonNode dropper = reports.get(1);
    assertThat(dropper.at("/parts/0/file").asText()).isEqualTo("assets/font.ttf");
    assertThat(dropper.path("score")).isEqualTo(dropper.at("/parts/0/score"));
    assertThat(dropper.path("evidence")).isEqualTo(dropper.at("/parts/0/evidence"));
    assertThat(reports.get(5).at("/stages/1/outcome").asText()).isEqualTo("scored");
    assertThat(Command.run("scan", apps.resolve("dropper.apk")).out())
        .contains("part assets/font.ttf (com.example.lookalike): review, 0.");
  }

  @Test
  void denyAppliesToAnyPartAndAllowNeedsEveryOne() throws Exception {
    byte[] base = plain().toZip().toBytes();
    byte[] split = new App("com.example.plain").split("de").toZip().toBytes();
    byte[] unlisted = new App("com.example.plain").split("fr").toZip().toBytes();
    byte[] code = new Dex().method("x.Payload.run").toBytes();
    byte[] broken = Arrays.copyOf(base, 200);
    byte[] deniedSplit = new App("com.example.plain").split("es").toZip().toBytes();
    Path policy =
        Files.writeString(
            folder.resolve("policy"),
            "review 0.001\nmonitor 0.001\nallow sha256 %s\nallow sha256 %s\ndeny sha256 %s\ndeny sha256 %s\ndeny sha256 %s"
                .formatted(
                    Checkout.sha256(base),
                    Checkout.sha256(split),
                    Checkout.sha256(code),
                    Checkout.sha256(deniedSplit),
                    Checkout.sha256(broken)));
    Path apps = folder.resolve("apps");
    Supplier<Zip> set = () -> new Zip().add("base.apk", base).add("de.apk", split);
    set.get().writeTo(apps.resolve("1-listed"));
    set.get().add("fr.apk", unlisted).writeTo(apps.resolve("2-one-more-split"));
    set.get().add("other.apk", lookalike()).writeTo(apps.resolve("3-one-more-app"));
    set.get().add("es.apk", deniedSplit).writeTo(apps.resolve("4-denied-split"));
    plain()
        .toZip()
        .add("assets/z", new Zip().add("c", code).toBytes())
        .writeTo(apps.resolve("5-denied-code"));
    set.get().add("broken.apk", broken).writeTo(apps.resolve("6-denied-and-broken"));
    Files.write(apps.resolve("6-denied-and-broken.zip"), broken);
    Path facts =
        Files.writeString(folder.resolve("facts.jsonl"), Command.run("features", apps).out());
    List<String> others = List.of("review", "review", "block", "block", "block", "block");

    assertThat(scan(apps, facts, "--policy", policy))
        .extracting(report -> report.path("verdict").asText())
        .isEqualTo(
            Stream.of(List.of("allow"), others, List.of("review"), others)
                .flatMap(List::stream)
                .toList());
  }

  @Test
  void aPackedFileGivesWhatThePlainOneDoes() throws Exception {
    Map<String, String> plain =
        Map.of(
            "a.jsonl",
            "{\"file\":\"f\",\"permissions\":[\"SEND_SMS\"]}",
            "b.strace",
            Logs.harmless(5));
    for (Map.Entry<String, String> file : plain.entrySet()) {
      Files.writeString(
          Files.createDirectories(folder.resolve("plain")).resolve(file.getKey()), file.getValue());
      new Zip()
          .add(file.getKey(), file.getValue().getBytes(UTF_8))
          .add("__MACOSX/._x", new byte[1])
          .writeTo(folder.resolve("packed/" + file.getKey() + ".zip"));
    }
    Path policy =
        new Zip()
            .add("p", "review 0.001\nmonitor 0.001".getBytes(UTF_8))
            .writeTo(folder.resolve("policy.zip"));

    List<String> results =
        scan(folder.resolve("plain"), folder.resolve("packed"), "--policy", policy).stream()
            .map(report -> report.path("verdict").asText() + report.path("score"))
            .toList();

    assertThat(results)
        .hasSize(4)
        .allMatch(result -> result.startsWith("review"))
        .endsWith(results.get(0), results.get(1));
  }

  @Test
  void endlessInputsMeetTheirLimitsAndTheRestOfTheBatchGoesOn() throws Exception {
    Path apps = Files.createDirectory(folder.resolve("apps"));
    endless(apps.resolve("a.jsonl.gz"), "{\"permissions\":[", "\"A\",");
    endless(apps.resolve("b.strace.gz"), "", "     0.100000 getuid32() = 10144\n");
    Files.copy(Checkout.NOTES, apps.resolve("c.apk"));
    Path config = Files.writeString(folder.resolve("config"), "runtime.scanTimeoutSeconds = 1");

    JsonNode reports =
        Client.parse(
            Command.runWith(
                    List.of("-Xmx64m"), "scan", "--format", "json", "--config", config, apps)
                .out());

    assertThat(reports.at("/0/problems/0/message").asText())
        .contains("past the limit", "larger heap");
    assertThat(reports.at("/1/problems/0/message").asText())
        .contains("past the limit of 1 s", "runtime.scanTimeoutSeconds");
    assertThat(reports.at("/2/verdict").asText()).isEqualTo("allow");
  }

  @Test
  void aStartThatFailsStillPrintsAWholeDocument() throws Exception {
    Function<String, JsonNode> printed =
        format ->
            assertDoesNotThrow(
                () ->
                    Client.parse(
                        Command.runWith(
                                List.of(),
                                "scan",
                                "--format",
                                format,
                                "--policy",
                                folder.resolve("none"),
                                Checkout.NOTES)
                            .out()));

    assertThat(printed.apply("json").isArray()).isTrue();
    assertThat(printed.apply("sarif").at("/runs/0/invocations/0/executionSuccessful").toString())
        .isEqualTo("false");
  }

  @Test
  void aScanConnectsToNoAddress() throws Exception {
    assumeTrue(new ProcessBuilder("sh", "-c", "command -v strace").start().waitFor() == 0);
    Path calls = folder.resolve("calls");
    ProcessBuilder scan = Command.builder(List.of(), "scan", "--explain", Checkout.LOOKALIKE);
    scan.command()
        .addAll(
            0,
            List.of(
                "strace",
                "-f",
                "--seccomp-bpf",
                "-e",
                "trace=connect,bind,sendto,sendmsg,execve",
                "-o",
                calls.toString()));

    assertThat(Command.of(scan).out()).contains("review");
    assertThat(Files.readString(calls)).contains("execve(").doesNotContain("AF_INET");
  }

  /** Several gigabytes, as copies of one gzip member. */
  private static void endless(Path file, String start, String repeated) throws IOException {
    try (OutputStream out = Files.newOutputStream(file)) {
      out.write(Zip.gzip((start + repeated).getBytes(UTF_8)));
      byte[] member = Zip.gzip(repeated.repeat(1 << 18).getBytes(UTF_8));
      for (int i = 0; i < 1000; i++) {
        out.write(member);
      }
    }
  }
}
