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
  private final List<Find> parts = new ArrayList<>();

  /** An app, and the archives in it that we cannot open, as far as they have been met. */
  private record Host(Manifest manifest, List<String> unopened) {
    Host(Optional<Manifest> manifest) {
      this(manifest.orElse(NO_MANIFEST), new ArrayList<>());
    }
  }

  /** A part, with the list that digging into it fills. */
  private record Find(Input input, boolean sealed, List<String> unopened) {
    Nested.Part toPart() {
      return new Nested.Part(input.with(Nested.class, new Nested(List.of(), unopened)), sealed);
    }
  }

  /**
   * Where something lies.
   *
   * @param host the nearest app around it
   */
  private record Place(String name, int depth, boolean withinApp, boolean sealed, Host host) {
    String path(String entry) {
      return name.isEmpty() ? entry : name + "!" + entry;
    }

    Place enter(String entry, boolean ofApp, boolean signed) {
      return new Place(path(entry), depth + 1, withinApp || ofApp, sealed || signed, host);
    }
  }

  private Excavation(Allowance allowance, Consumer<Problem> problems) {
    this.allowance = allowance;
    this.problems = problems;
  }

  /** Past a limit it stops, with what it has found by then and a problem. */
  static Nested of(AppFile app, Optional<Manifest> manifest, Consumer<Problem> problems) {
    Excavation excavation = new Excavation(app.allowance(), problems);
    Host host = new Host(manifest);
    try {
      excavation.dig(app, new Place("", 0, false, false, host));
    } catch (IOException e) {
      problems.accept(Problem.of(e));
    }
    return new Nested(excavation.parts.stream().map(Find::toPart).toList(), host.unopened());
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
      module.otherArchives().forEach(name -> place.host().unopened().add(place.path(name)));
    }
    if (place.withinApp()) {
      app.loose().otherArchives().forEach(name -> place.host().unopened().add(place.path(name)));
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
        add(place, bytes, Optional.empty(), List.of());
      } else if (Magic.isOtherArchive(bytes.head(Magic.BYTES))) {
        place.host().unopened().add(place.name());
      }
      return;
    }
    Host host = inner.isApp() ? new Host(ManifestExtractor.of(inner, ignored -> {})) : place.host();
    if (inner.isAppOrCode()) {
      // Its own scan has an allowance of its own, and a thousand of those must not add up to a
      // bomb.
      allowance.unpack(inner.dexFiles().stream().mapToLong(DexFile::size).sum(), place.name());
      if (inner.isApp()) {
        add(place, bytes, Optional.empty(), host.unopened());
      } else {
        add(place, bytes, Optional.of(host.manifest()), List.of());
      }
    } else {
      inner.loose().problems().forEach(problem -> problems.accept(problem.in(place.name())));
    }
    dig(inner, new Place(place.name(), place.depth(), place.withinApp(), place.sealed(), host));
  }

  private void add(Place place, FileBytes bytes, Optional<Manifest> lent, List<String> unopened)
      throws IOException {
    allowance.count(Limit.PARTS, 1, Container.TOO_MANY);
    Input input =
        new Input(
            place.name(),
            Input.Kind.APP,
            Optional.of(bytes.asFile(allowance, place.name())),
            Map.of(),
            List.of());
    parts.add(
        new Find(
            lent.map(manifest -> input.with(Manifest.class, manifest)).orElse(input),
            place.sealed(),
            unopened));
  }
}
