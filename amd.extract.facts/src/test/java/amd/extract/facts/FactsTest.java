package amd.extract.facts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import amd.api.sample.ApiCalls;
import amd.api.sample.AppComponent;
import amd.api.sample.Checksum;
import amd.api.sample.Code;
import amd.api.sample.Input;
import amd.api.sample.Inspection;
import amd.api.sample.Label;
import amd.api.sample.Manifest;
import amd.api.sample.Nested;
import amd.api.sample.Packaging;
import amd.api.sample.Problem;
import amd.api.sample.SdkLevel;
import amd.api.sample.Signers;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FactsTest {
  @TempDir Path folder;

  private record Given(Input input) implements Inspection {
    @Override
    public Inspection open(Nested.Part part) {
      return new Given(part.input());
    }

    @Override
    public String name() {
      return input.name();
    }

    @Override
    public Optional<Path> file() {
      return input.file();
    }

    @Override
    public <F> Optional<F> facet(Class<F> type) {
      return input.facet(type);
    }

    @Override
    public List<Problem> problems() {
      return input.problems();
    }

    @Override
    public void close() {}
  }

  private static List<Input> read(Path file) throws IOException {
    try (Stream<Input> inputs = new FactsReader().read(file).orElseThrow()) {
      return inputs.toList();
    }
  }

  private List<Input> read(String name, String text) throws IOException {
    return read(Files.writeString(folder.resolve(name), text));
  }

  @Property(seed = "1", tries = 100)
  void everyFacetSurvivesWritingAndReading(
      @ForAll @Size(max = 5) Set<String> names, @ForAll int version) throws IOException {
    Optional<Set<String>> set = Optional.of(names);
    AppComponent service =
        new AppComponent(AppComponent.Kind.SERVICE, "a.B", true, Optional.of("x.KEY"));
    Input input =
        Input.facts(
                "app.apk",
                List.of(
                    new Manifest(
                        Optional.of("a.b"),
                        OptionalLong.of(version),
                        Optional.of(SdkLevel.parse("21")),
                        Optional.of(SdkLevel.parse("Q")),
                        set,
                        set,
                        set,
                        Map.of(AppComponent.Kind.SERVICE, 1),
                        Optional.of(List.of(service))),
                    new Code(
                        Map.of(Code.Measure.CLASSES, 3.0, Code.Measure.STRING_ENTROPY, 5.1234),
                        Optional.of(Map.of("const if goto", 7L))),
                    new ApiCalls(names),
                    new Checksum("ab"),
                    new Signers(true, List.of("cd")),
                    new Packaging(List.copyOf(names), List.of("assets/a")),
                    new Label(true)))
            .withProblems(List.of(new Problem("limit", "too large")));
    String json = new JsonFactsWriter("1").toJson(new Given(input));
    Path file = Files.writeString(Files.createTempFile("amd-test", ".jsonl"), json);
    try {
      assertThat(json).matches("[ -\\x7f]*");
      assertThat(read(file)).containsExactly(input);
    } finally {
      Files.delete(file);
    }
  }

  @Test
  void aMissingKeyIsNotObservedAndAnEmptyListIs() throws IOException {
    Input input = read("a.jsonl", "{\"permissions\": [], \"actions\": null}").get(0);

    assertThat(input.facet(Manifest.class))
        .hasValue(Manifest.of(Optional.of(Set.of()), Optional.empty()));
    assertThat(input.facet(ApiCalls.class)).isEmpty();
  }

  @Test
  void permissionsFromAnotherToolMayBeShortButMustBeAndroids() throws IOException {
    List<Input> inputs =
        read(
            "a.ndjson",
            "{\n{\"permissions\": [\"SEND_SMS\", \" a.B\"]}\n{\"extractor\": \"1\", \"permissions\": [\"SEND_SMS\"]}\n{\"permissions\": [\"tabs\"]}");

    assertThat(inputs)
        .extracting(
            input -> input.facet(Manifest.class).flatMap(Manifest::permissions).orElse(null))
        .containsExactly(
            null, Set.of("android.permission.SEND_SMS", "a.B"), Set.of("SEND_SMS"), null);
    assertThat(inputs.get(3).problems().get(0).message()).contains("no name like");
  }

  @Test
  void aBadLineCostsOnlyItselfAndIsNamed() throws IOException {
    List<Input> inputs =
        read(
            "a.jsonl",
            "\ufeff{\"file\": \"é\"}\r\n\r\n{\"file\": \r\n{\"permissions\": 7}\n{\"schema\": 2}\n{\"file\": \"last\"}");

    assertThat(inputs)
        .extracting(
            input -> input.name().replace(folder + File.separator, ""),
            input -> input.problems().stream().map(Problem::message).collect(Collectors.joining()))
        .satisfiesExactly(
            first -> assertThat(first).isEqualTo(tuple("é", "")),
            cut -> assertThat(cut.toString()).contains("a.jsonl:3", "JSON"),
            wrong ->
                assertThat(wrong).isEqualTo(tuple("a.jsonl:4", "\"permissions\" must be a list")),
            newer -> assertThat(newer.toString()).contains("upgrade"),
            last -> assertThat(last).isEqualTo(tuple("last", "")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[{\"package\": \"a\"},\n {\"package\": \"b\"}]",
        "{\n\"package\": \"a\"\n}\n{\"Package\": \"b\"}"
      })
  void aDocumentHoldsObjectsInAnyLayout(String text) throws IOException {
    assertThat(read("a.jsonl", text)).hasSize(2).allMatch(input -> input.problems().isEmpty());
    assertThat(read("a.JSON", text))
        .extracting(input -> input.facet(Manifest.class).orElseThrow().packageName().orElseThrow())
        .containsExactly("a", "b");
  }

  @Test
  void aDocumentInUtf16IsRecognised() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("a.json"),
            "{\"file\": \"é\", \"permissions\": []}",
            StandardCharsets.UTF_16);

    assertThat(read(file)).extracting(Input::name).containsExactly("é");
  }

  @Test
  void aCutOffGzipFileEndsInAProblem() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write("{\"package\": \"a\"}\n".repeat(5000).getBytes(UTF_8));
    }
    List<Input> inputs =
        read(
            Files.write(
                folder.resolve("a.jsonl.gz"),
                Arrays.copyOf(bytes.toByteArray(), bytes.size() - 20)));

    assertThat(inputs.get(0).problems()).isEmpty();
    assertThat(inputs.get(inputs.size() - 1).problems())
        .extracting(Problem::code)
        .containsExactly("unreadable");
  }

  @Test
  void anEmptyFileIsAProblemAndOtherJsonIsNotOurs() throws IOException {
    assertThat(read("a.jsonl", "").get(0).problems())
        .extracting(Problem::message)
        .containsExactly("the file holds no facts");
    assertThat(
            new FactsReader()
                .read(
                    Files.writeString(
                        folder.resolve("package.json"), "{\"name\": \"tool\"} // not even JSON")))
        .isEmpty();
  }
}
