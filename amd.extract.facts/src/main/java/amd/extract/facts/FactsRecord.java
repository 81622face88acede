package amd.extract.facts;

import amd.api.sample.ApiCalls;
import amd.api.sample.AppComponent;
import amd.api.sample.Checksum;
import amd.api.sample.Code;
import amd.api.sample.Input;
import amd.api.sample.Label;
import amd.api.sample.Manifest;
import amd.api.sample.Nested;
import amd.api.sample.Packaging;
import amd.api.sample.Problem;
import amd.api.sample.SdkLevel;
import amd.api.sample.Signers;
import amd.api.sample.Splits;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns one JSON object into facets. A key that is missing or null was not observed. */
final class FactsRecord {
  private static final Pattern SHORT_PERMISSION = Pattern.compile("[A-Z][A-Z0-9_]*");

  private FactsRecord() {}

  /** The input that a value holds, or an unreadable one that says what is wrong with it. */
  static Input toInput(@Nullable Object value, String place) {
    try {
      return read(new Fields(value), place);
    } catch (IllegalArgumentException e) {
      return unreadable(place, String.valueOf(e.getMessage()));
    }
  }

  static Input unreadable(String place, String cause) {
    return Input.unreadable(place, Input.Kind.FACTS, new Problem(Problem.UNREADABLE, cause));
  }

  private static Input read(Fields facts, String place) {
    int schema = facts.count(Keys.SCHEMA).orElse(Keys.SCHEMA_VERSION);
    if (schema > Keys.SCHEMA_VERSION) {
      throw new IllegalArgumentException(
          "these facts have schema "
              + schema
              + ", and this release reads "
              + Keys.SCHEMA_VERSION
              + "; upgrade AMD");
    }
    List<Object> facets = new ArrayList<>(List.of(manifest(facts), code(facts)));
    facets.add(
        new Packaging(
            facts.texts(Keys.TAMPERING).orElse(List.of()),
            facts.texts(Keys.EMBEDDED).orElse(List.of())));
    facts
        .text(Keys.SHA256)
        .map(hash -> new Checksum(hash.toLowerCase(Locale.ROOT)))
        .ifPresent(facets::add);
    names(facts, Keys.API_CALLS).map(ApiCalls::new).ifPresent(facets::add);
    signers(facts).ifPresent(facets::add);
    facts
        .objects(Keys.SPLITS)
        .map(all -> new Splits(all.stream().map(FactsRecord::split).toList()))
        .ifPresent(facets::add);
    Optional<List<Fields>> parts = facts.objects(Keys.PARTS);
    Optional<List<String>> unopened = facts.texts(Keys.UNOPENED);
    if (parts.isPresent() || unopened.isPresent()) {
      facets.add(
          new Nested(
              parts.orElse(List.of()).stream()
                  .map(part -> new Nested.Part(read(part, place), false))
                  .toList(),
              unopened.orElse(List.of())));
    }
    facts.text(Keys.LABEL).flatMap(Label::parse).ifPresent(facets::add);

    List<Problem> problems = new ArrayList<>();
    for (Fields problem : facts.objects(Keys.PROBLEMS).orElse(List.of())) {
      problems.add(
          new Problem(
              problem.text(Keys.CODE).orElse(Problem.UNREADABLE),
              problem.text(Keys.MESSAGE).orElse("the facts record a problem")));
    }
    return Input.facts(facts.text(Keys.FILE).orElse(place), facets).withProblems(problems);
  }

  private static Optional<Signers> signers(Fields facts) {
    return facts
        .flag(Keys.VERIFIED)
        .map(verified -> new Signers(verified, facts.texts(Keys.SIGNERS).orElse(List.of())));
  }

  private static Splits.Split split(Fields split) {
    return new Splits.Split(
        split.text(Keys.FILE).orElse(""),
        split.text(Keys.SHA256).orElse(""),
        signers(split).orElse(new Signers(false, List.of())));
  }

  private static Manifest manifest(Fields facts) {
    Map<AppComponent.Kind, Integer> counts = new EnumMap<>(AppComponent.Kind.class);
    for (AppComponent.Kind kind : AppComponent.Kind.values()) {
      facts.count(kind.plural()).ifPresent(count -> counts.put(kind, count));
    }
    return new Manifest(
        facts.text(Keys.PACKAGE),
        facts
            .number(Keys.VERSION_CODE)
            .map(code -> OptionalLong.of(code.longValue()))
            .orElse(OptionalLong.empty()),
        sdk(facts, Keys.MIN_SDK),
        sdk(facts, Keys.TARGET_SDK),
        permissions(facts),
        names(facts, Keys.ACTIONS),
        names(facts, Keys.CATEGORIES),
        counts,
        facts
            .objects(Keys.COMPONENTS)
            .map(all -> all.stream().map(FactsRecord::component).toList()));
  }

  /**
   * Our extractor lists what a manifest says, slips and all. Other tools and people often leave out
   * {@code android.permission.}, which would make any app look as if it asked for nothing.
   */
  private static Optional<Set<String>> permissions(Fields facts) {
    Optional<Set<String>> given = names(facts, Keys.PERMISSIONS);
    if (given.isEmpty() || given.get().isEmpty() || facts.text(Keys.EXTRACTOR).isPresent()) {
      return given;
    }
    Set<String> full = new HashSet<>();
    boolean dotted = false;
    for (String each : given.get()) {
      String name = each.strip();
      name =
          name.contains(".") || !SHORT_PERMISSION.matcher(name).matches()
              ? name
              : "android.permission." + name;
      dotted |= name.contains(".");
      full.add(name);
    }
    if (!dotted) {
      throw new IllegalArgumentException(
          "\"permissions\" has no name like android.permission.INTERNET");
    }
    return Optional.of(full);
  }

  /** Data frames write a column of whole numbers with gaps as 21.0. */
  private static Optional<SdkLevel> sdk(Fields facts, String key) {
    return facts
        .text(key)
        .map(
            text ->
                SdkLevel.parse(text.endsWith(".0") ? text.substring(0, text.length() - 2) : text));
  }

  private static AppComponent component(Fields component) {
    String tag = component.text(Keys.KIND).orElse("");
    AppComponent.Kind kind =
        AppComponent.Kind.ofTag(tag.toLowerCase(Locale.ROOT))
            .orElseThrow(
                () -> new IllegalArgumentException("\"" + tag + "\" is not a kind of component"));
    return new AppComponent(
        kind,
        component.text(Keys.NAME).orElse(""),
        component.flag(Keys.EXPORTED).orElse(false),
        component.text(Keys.PERMISSION));
  }

  private static Code code(Fields facts) {
    Map<Code.Measure, Double> measures = new EnumMap<>(Code.Measure.class);
    for (Code.Measure measure : Code.Measure.values()) {
      facts.number(measure.key()).ifPresent(value -> measures.put(measure, value));
    }
    return new Code(
        measures,
        facts
            .object(Keys.OPCODE_TRIGRAMS)
            .map(
                counts ->
                    counts.keys().stream()
                        .collect(
                            Collectors.toMap(
                                trigram -> trigram,
                                trigram -> counts.number(trigram).orElseThrow().longValue()))));
  }

  private static Optional<Set<String>> names(Fields facts, String key) {
    return facts.texts(key).map(Set::copyOf);
  }
}
