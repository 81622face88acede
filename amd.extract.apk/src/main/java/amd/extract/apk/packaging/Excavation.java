package amd.extract.apk.packaging;

import amd.api.sample.Input;
import amd.api.sample.Manifest;
import amd.api.sample.Nested;
import amd.api.sample.Problem;
import amd.extract.apk.limit.Allowance;
import amd.extract.apk.limit.Limit;
import amd.extract.apk.manifest.ManifestExtractor;
import amd.extract.apk.zip.Entry;
import amd.extract.apk.zip.FileBytes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Digs through one file for apps and code that are no part of what Android installs from it. */
final class Excavation {
  private static final Manifest NO_MANIFEST = Manifest.of(Optional.empty(), Optional.empty());

  private final Allowance allowance;
  private final Consumer<Problem> problems;
  private final List<Nested.Part> parts = new ArrayList<>();

  /**
   * Where something lies.
   *
   * @param host the manifest of the nearest app around it
   */
  private record Place(String name, int depth, boolean withinApp, boolean sealed, Manifest host) {
    Place enter(String entry, boolean ofApp, boolean signed) {
      return new Place(
          name.isEmpty() ? entry : name + "!" + entry,
          depth + 1,
          withinApp || ofApp,
          sealed || signed,
          host);
    }
  }

  private Excavation(Allowance allowance, Consumer<Problem> problems) {
    this.allowance = allowance;
    this.problems = problems;
  }

  /** Past a limit it stops, with what it has found by then and a problem. */
  static Nested of(AppFile app, Optional<Manifest> manifest, Consumer<Problem> problems) {
    Excavation excavation = new Excavation(app.allowance(), problems);
    try {
      excavation.dig(app, new Place("", 0, false, false, manifest.orElse(NO_MANIFEST)));
    } catch (IOException e) {
      problems.accept(Problem.of(e));
    }
    return new Nested(excavation.parts);
  }

  private void dig(AppFile app, Place place) throws IOException {
    for (Module module : app.modules()) {
      for (Map.Entry<Entry, Unpacking> suspect : module.suspects(ignored -> {}).entrySet()) {
        String name = suspect.getKey().name();
        // Only what stands in an APK of the whole is under its signature, which in version 1 leaves
        // out META-INF.
        boolean signed = place.depth() == 0 && module.isApk() && !name.startsWith("META-INF/");
        look(place.enter(module.path(name), true, signed), suspect.getValue());
      }
    }
    for (Map.Entry<String, Unpacking> file : app.loose().files().entrySet()) {
      look(place.enter(file.getKey(), false, false), file.getValue());
    }
  }

  /** An archive of data is let go at once, since a game may have thousands. */
  private void look(Place place, Unpacking unpacking) throws IOException {
    int mark = allowance.mark();
    int found = parts.size();
    try {
      allowance
          .limits()
          .require(Limit.NESTING, place.depth(), "the depth of " + place.name() + " is");
      open(place, unpacking.bytes());
    } catch (IOException e) {
      Allowance.passOnIfPastALimit(e);
      problems.accept(Problem.of(e).in(place.name()));
    }
    if (parts.size() == found) {
      allowance.releaseTo(mark);
    }
  }

  private void open(Place place, FileBytes bytes) throws IOException {
    AppFile inner;
    try {
      inner = AppFile.of(bytes, allowance);
    } catch (IOException e) {
      Allowance.passOnIfPastALimit(e);
      // An app may give its own data any name. But an archive that cannot be read may be an app,
      // and a list may have its hash.
      if (!place.withinApp() || !Problem.of(e).code().equals(Problem.NOT_AN_APP)) {
        add(place, bytes, Optional.empty());
      }
      return;
    }
    if (inner.isAppOrCode()) {
      // Its own scan has an allowance of its own, and a thousand of those must not add up to a
      // bomb.
      allowance.unpack(inner.dexFiles().stream().mapToLong(DexFile::size).sum(), place.name());
      add(place, bytes, inner.isApp() ? Optional.empty() : Optional.of(place.host()));
    } else {
      inner.loose().problems().forEach(problem -> problems.accept(problem.in(place.name())));
    }
    Manifest host =
        inner.isApp()
            ? ManifestExtractor.of(inner, ignored -> {}).orElse(NO_MANIFEST)
            : place.host();
    dig(inner, new Place(place.name(), place.depth(), place.withinApp(), place.sealed(), host));
  }

  private void add(Place place, FileBytes bytes, Optional<Manifest> lent) throws IOException {
    allowance.count(Limit.PARTS, 1, Container.TOO_MANY);
    Input input =
        new Input(
            place.name(),
            Input.Kind.APP,
            Optional.of(bytes.asFile(allowance, place.name())),
            Map.of(Nested.class, Nested.NONE),
            List.of());
    parts.add(
        new Nested.Part(
            lent.map(manifest -> input.with(Manifest.class, manifest)).orElse(input),
            place.sealed()));
  }
}
