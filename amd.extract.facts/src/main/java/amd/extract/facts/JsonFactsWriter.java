package amd.extract.facts;

import amd.api.internal.FactsWriter;
import amd.api.sample.ApiCalls;
import amd.api.sample.AppComponent;
import amd.api.sample.Checksum;
import amd.api.sample.Code;
import amd.api.sample.Inspection;
import amd.api.sample.Label;
import amd.api.sample.Manifest;
import amd.api.sample.Nested;
import amd.api.sample.Packaging;
import amd.api.sample.SdkLevel;
import amd.api.sample.Signers;
import amd.api.sample.Splits;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;

/** Writes facts. What was not observed is null, and sets are sorted. */
@Component
public final class JsonFactsWriter implements FactsWriter {
  /** Plain ASCII, so that no text from an app can be a control code in a terminal. */
  private static final JsonFactory JSON =
      JsonFactory.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

  private final String version;

  @Activate
  public JsonFactsWriter(BundleContext context) {
    this(context.getBundle().getVersion().toString());
  }

  JsonFactsWriter(String version) {
    this.version = version;
  }

  @Override
  public String toJson(Inspection sample) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = JSON.createGenerator(text)) {
      JsonValues.write(
          json,
          facts(
              sample,
              sample.file().map(Path::getFileName).map(Path::toString).orElse(sample.name())));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private Map<String, @Nullable Object> facts(Inspection sample, String name) {
    Map<String, @Nullable Object> facts = new LinkedHashMap<>();
    facts.put(Keys.SCHEMA, Keys.SCHEMA_VERSION);
    facts.put(Keys.EXTRACTOR, version);
    facts.put(Keys.FILE, name);
    facts.put(Keys.SHA256, sample.facet(Checksum.class).map(Checksum::sha256));
    putManifest(
        facts,
        sample.facet(Manifest.class).orElse(Manifest.of(Optional.empty(), Optional.empty())));

    Optional<Code> code = sample.facet(Code.class);
    for (Code.Measure measure : Code.Measure.values()) {
      facts.put(measure.key(), code.map(c -> c.measures().get(measure)));
    }
    facts.put(
        Keys.API_CALLS, sample.facet(ApiCalls.class).map(ApiCalls::methods).map(TreeSet::new));
    facts.put(Keys.OPCODE_TRIGRAMS, code.flatMap(Code::opcodeTrigrams).map(TreeMap::new));

    putSigners(facts, sample.facet(Signers.class));
    Optional<Packaging> packaging = sample.facet(Packaging.class);
    facts.put(Keys.TAMPERING, packaging.map(Packaging::tampering));
    facts.put(Keys.EMBEDDED, packaging.map(Packaging::embedded));
    facts.put(
        Keys.SPLITS,
        sample
            .facet(Splits.class)
            .map(all -> all.files().stream().map(JsonFactsWriter::split).toList()));
    facts.put(
        Keys.PARTS,
        sample
            .facet(Nested.class)
            .map(all -> all.parts().stream().map(part -> part(sample, part)).toList()));
    facts.put(Keys.UNOPENED, sample.facet(Nested.class).map(Nested::unopened));
    sample
        .facet(Label.class)
        .ifPresent(label -> facts.put(Keys.LABEL, label.malware() ? "malware" : "benign"));
    facts.put(
        Keys.PROBLEMS,
        sample.problems().stream()
            .map(
                problem ->
                    new TreeMap<>(
                        Map.of(Keys.CODE, problem.code(), Keys.MESSAGE, problem.message())))
            .toList());
    return facts;
  }

  private Map<String, @Nullable Object> part(Inspection whole, Nested.Part part) {
    try (Inspection sample = whole.open(part)) {
      return facts(sample, sample.name());
    }
  }

  private static Map<String, @Nullable Object> split(Splits.Split split) {
    Map<String, @Nullable Object> object = new LinkedHashMap<>();
    object.put(Keys.FILE, split.name());
    object.put(Keys.SHA256, split.sha256());
    putSigners(object, Optional.of(split.signers()));
    return object;
  }

  private static void putSigners(Map<String, @Nullable Object> facts, Optional<Signers> signers) {
    facts.put(Keys.SIGNERS, signers.filter(Signers::verified).map(Signers::certificates));
    facts.put(Keys.VERIFIED, signers.map(Signers::verified));
  }

  private static void putManifest(Map<String, @Nullable Object> facts, Manifest manifest) {
    facts.put(Keys.PACKAGE, manifest.packageName());
    facts.put(Keys.VERSION_CODE, manifest.versionCode().stream().boxed().findFirst());
    facts.put(Keys.MIN_SDK, manifest.minSdk().map(JsonFactsWriter::sdk));
    facts.put(Keys.TARGET_SDK, manifest.targetSdk().map(JsonFactsWriter::sdk));
    facts.put(Keys.PERMISSIONS, manifest.permissions().map(TreeSet::new));
    facts.put(Keys.ACTIONS, manifest.actions().map(TreeSet::new));
    facts.put(Keys.CATEGORIES, manifest.categories().map(TreeSet::new));
    for (AppComponent.Kind kind : AppComponent.Kind.values()) {
      facts.put(kind.plural(), manifest.componentCounts().get(kind));
    }
    facts.put(
        Keys.COMPONENTS,
        manifest.components().map(all -> all.stream().map(JsonFactsWriter::component).toList()));
  }

  private static Object sdk(SdkLevel sdk) {
    return sdk.codename().isPresent() ? sdk.codename().get() : sdk.level();
  }

  private static Map<String, Object> component(AppComponent component) {
    Map<String, Object> object = new LinkedHashMap<>();
    object.put(Keys.KIND, component.kind().tag());
    object.put(Keys.NAME, component.name());
    object.put(Keys.EXPORTED, component.exported());
    component.permission().ifPresent(permission -> object.put(Keys.PERMISSION, permission));
    return object;
  }
}
